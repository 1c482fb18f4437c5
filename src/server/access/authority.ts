import type { Transaction } from '#api/db/transaction.ts';
import { refuseAccess, type Call } from '#api/http/route.ts';
import { refuse, unlessRefused } from '#api/refused.ts';
import type { Principal } from '#core/principal.ts';
import type { Role } from '#core/roles.ts';
import { serverDb } from '../tables.ts';

const KEY_PREFIX = 'apikey:';

export const principalIdOf = (keyId: string) => KEY_PREFIX + keyId;

/** Nobody hands out, or takes away, a role that they could not act in themselves. */
export function requireAuthority({ role }: Principal, over: Role): void {
  unlessRefused(refuseAccess(role, over));
}

/**
 * A write that changes who gets in. It looks the caller up again under the lock, so that a key or an
 * invitation cannot be slipped in just behind the caller's own removal.
 */
export function writeAccess<T>(
  { backend, principal }: Pick<Call, 'backend' | 'principal'>,
  job: (tx: Transaction) => Promise<T>,
): Promise<T> {
  return backend.write(async (tx) => {
    const db = serverDb(tx.db);
    const { id } = principal;
    const caller = await (
      id.startsWith(KEY_PREFIX)
        ? db
            .selectFrom('api_keys')
            .select('role')
            .where('id', '=', id.slice(KEY_PREFIX.length))
            .where('revoked_at', 'is', null)
        : db.selectFrom('members').select('role').where('id', '=', id)
    ).executeTakeFirst();
    if (caller?.role !== principal.role) refuse('FORBIDDEN', 'Your access has just changed.');
    return job(tx);
  });
}
