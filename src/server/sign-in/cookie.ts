import { createHmac } from 'node:crypto';
import { hashToken } from '../access/tokens.ts';

export const SESSION_COOKIE = 'countersign.session_token';

/** As Better Auth signs it. Checking that here spares each request the library and two queries. */
export function signToken(token: string, secret: string): string {
  return `${token}.${createHmac('sha256', secret).update(token).digest('base64')}`;
}

/** The session's token, unless the cookie is forged. Hashes are compared, whose timing tells nothing. */
export function tokenIn(cookie: string, secret: string): string | undefined {
  const token = cookie.slice(0, cookie.lastIndexOf('.'));
  return hashToken(signToken(token, secret)) === hashToken(cookie) ? token : undefined;
}
