import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import { batchedLookUp } from '#api/db/batched.ts';
import { isAnyOf, prepared } from '#api/db/prepared.ts';
import type { Host } from '#api/http/route.ts';
import { refuse } from '#api/refused.ts';
import type { Principal } from '#core/principal.ts';
import { isUnsafe, requireOwnOrigin } from '../http/origin.ts';
import { SESSION_COOKIE, tokenIn } from '../sign-in/cookie.ts';
import type { Site } from '../site.ts';
import { serverDb } from '../tables.ts';
import { principalIdOf } from './authority.ts';
import { activeKeys } from './keys.ts';
import { hashToken } from './tokens.ts';

const findKey = batchedLookUp(
  prepared((db, { keys }: { keys: string[] }) =>
    activeKeys({ db })
      .select(['hash', 'id', 'person_id', 'name', 'role', 'tenant_id'])
      .where(isAnyOf(db, 'hash', keys)),
  ),
  (row) => row.hash,
);

const findSession = prepared((db, { token }: { token: string }) =>
  serverDb(db)
    .selectFrom('auth_sessions')
    .innerJoin('members', 'members.id', 'auth_sessions.userId')
    .select(['members.id', 'name', 'role', 'tenant_id', 'expiresAt'])
    .where('token', '=', token),
);

/**
 * Every request reads its caller from the database, by one index. No role is cached, so a removal or a
 * demotion holds from the next request on, whichever node or command made it.
 */
export function createAuthenticator(site: Site): Host['authenticate'] {
  const { backend } = site;

  async function byKey(authorization: string): Promise<Principal> {
    const key = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!key) refuse('UNAUTHENTICATED', 'Send the API key as "Authorization: Bearer <key>".');
    const row = await findKey(backend, hashToken(key));
    if (!row) refuse('UNAUTHENTICATED', 'This API key is unknown or has been revoked.');
    const { id, person_id, name, role, tenant_id } = row;
    return { id: principalIdOf(id), person_id, name, role, tenant_id };
  }

  async function byCookie(context: Context): Promise<Principal> {
    const cookie = getCookie(context, SESSION_COOKIE);
    if (!cookie) refuse('UNAUTHENTICATED', 'Sign in, or send an API key as "Authorization: Bearer <key>".');
    if (isUnsafe(context)) requireOwnOrigin(context, site);

    const token = tokenIn(cookie, site.secret);
    const [row] = token ? await findSession(backend.db, { token }) : [];
    if (!row || new Date(row.expiresAt).getTime() <= backend.now())
      refuse('UNAUTHENTICATED', 'Your session has ended. Sign in again.');
    return { id: row.id, person_id: row.id, name: row.name, role: row.role, tenant_id: row.tenant_id };
  }

  return (context) => {
    const authorization = context.req.header('Authorization');
    // A proxy that asks for a password of its own makes the browser send that with every request.
    return authorization && !authorization.startsWith('Basic ') ? byKey(authorization) : byCookie(context);
  };
}
