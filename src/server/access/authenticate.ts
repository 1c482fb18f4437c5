import type { Backend } from '#api/backend.ts';
import type { Host } from '#api/http/route.ts';
import { refuse } from '#api/refused.ts';
import { serverDb } from '../tables.ts';
import { principalIdOf } from './keys.ts';
import { hashToken } from './tokens.ts';

export function createAuthenticator(backend: Backend): Host['authenticate'] {
  return async ({ req }) => {
    const key = /^Bearer +(\S+)$/i.exec(req.header('Authorization') ?? '')?.[1];
    if (!key) refuse('UNAUTHENTICATED', 'Send an API key as "Authorization: Bearer <key>".');
    const row = await serverDb(backend.db)
      .selectFrom('api_keys')
      .select(['id', 'person_id', 'name', 'role', 'tenant_id'])
      .where('hash', '=', hashToken(key))
      .where('revoked_at', 'is', null)
      .executeTakeFirst();
    if (!row) refuse('UNAUTHENTICATED', 'This API key is unknown or has been revoked.');
    return { ...row, id: principalIdOf(row.id) };
  };
}
