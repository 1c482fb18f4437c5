import * as z from 'zod';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { refuseAccess } from '#api/http/route.ts';
import { newId } from '#api/ids.ts';
import { found } from '#api/refused.ts';
import { nameField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { ROLES, type Role } from '#core/roles.ts';
import { serverDb, type KeyRow } from '../tables.ts';
import { principalIdOf, requireAuthority } from './authority.ts';
import { OPERATOR_ID } from './operator.ts';
import { hashToken, newToken } from './tokens.ts';

const HINT_LENGTH = 9;

export const keyInputSchema = z.strictObject({
  name: z.string().trim().pipe(nameField),
  role: z.enum(ROLES),
});

export function activeKeys({ db }: Pick<Transaction, 'db'>) {
  return serverDb(db).selectFrom('api_keys').where('revoked_at', 'is', null);
}

/** The only moment at which the key itself exists on the server. */
export async function createKey(
  tx: Transaction,
  maker: Principal,
  { name, role }: z.infer<typeof keyInputSchema>,
): Promise<{ row: KeyRow; key: string }> {
  requireAuthority(maker, role);
  const id = newId('key');
  const key = `csk_${newToken()}`;
  const row: KeyRow = {
    id,
    tenant_id: maker.tenant_id,
    name,
    role,
    hash: hashToken(key),
    hint: key.slice(0, HINT_LENGTH),
    person_id: maker.id === OPERATOR_ID ? principalIdOf(id) : maker.person_id,
    created_by: maker.id,
    created_by_name: maker.name,
    created_at: tx.now,
    revoked_at: null,
  };
  await serverDb(tx.db).insertInto('api_keys').values(row).execute();
  emit(tx, maker.tenant_id, { action: 'key.created', by: maker, data: { key_id: id, name, role } });
  return { row, key };
}

export async function revokeKey(tx: Transaction, by: Principal, id: string): Promise<KeyRow> {
  const query = activeKeys(tx).selectAll().where('id', '=', id).where('tenant_id', '=', by.tenant_id);
  const key = found(await query.executeTakeFirst(), 'active key', id);
  requireAuthority(by, key.role);
  await restrictKey(tx, by, key, null);
  return key;
}

/** Lowers a key to `role`, or with `null` revokes it. */
async function restrictKey(tx: Transaction, by: Principal, key: KeyRow, role: Role | null): Promise<void> {
  await serverDb(tx.db)
    .updateTable('api_keys')
    .set(role ? { role } : { revoked_at: tx.now })
    .where('id', '=', key.id)
    .execute();
  const data = { key_id: key.id, name: key.name, role: role ?? key.role };
  emit(tx, by.tenant_id, { action: role ? 'key.demoted' : 'key.revoked', by, data });
  await restrictHandedOut(tx, by, principalIdOf(key.id), role);
}

/** A member or a key now has only `role`, or none. What they handed out may not outrank or outlast that. */
export async function restrictHandedOut(
  tx: Transaction,
  by: Principal,
  makerId: string,
  role: Role | null,
): Promise<void> {
  const isBeyond = (handedOut: Role) => !role || refuseAccess(role, handedOut) !== undefined;

  const keys = activeKeys(tx)
    .selectAll()
    .where('tenant_id', '=', by.tenant_id)
    .where('created_by', '=', makerId);
  for (const key of await keys.execute()) {
    // An agent key has no lower role to fall to.
    if (isBeyond(key.role)) await restrictKey(tx, by, key, key.role === 'agent' ? null : role);
  }

  const voided = isBeyond('admin') ? ROLES : ROLES.filter(isBeyond);
  if (voided.length === 0) return;
  const invitations = await serverDb(tx.db)
    .deleteFrom('invitations')
    .where('created_by', '=', makerId)
    .where((row) => row(row.ref('role').$castTo<Role>(), 'in', voided))
    .returning(['email', 'role'])
    .execute();
  for (const data of invitations) emit(tx, by.tenant_id, { action: 'invitation.revoked', by, data });
}
