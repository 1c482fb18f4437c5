import { hash, randomBytes } from 'node:crypto';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** Tokens are too random to guess, so a fast hash protects them. */
export function hashToken(token: string): string {
  return hash('sha256', token);
}
