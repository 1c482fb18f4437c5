import * as z from 'zod';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { refuseAccess } from '#api/http/route.ts';
import { newId } from '#api/ids.ts';
import { unlessRefused } from '#api/refused.ts';
import { nameField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { ROLES } from '#core/roles.ts';
import { serverDb, type KeyRow } from '../tables.ts';
import { OPERATOR_ID } from './operator.ts';
import { hashToken, newToken } from './tokens.ts';

const HINT_LENGTH = 9;

export const keyInputSchema = z.strictObject({ name: nameField, role: z.enum(ROLES) });

export const principalIdOf = (keyId: string) => `apikey:${keyId}`;

/** The only moment at which the key itself exists on the server. */
export async function createKey(
  tx: Transaction,
  maker: Principal,
  { name, role }: z.infer<typeof keyInputSchema>,
): Promise<{ row: KeyRow; key: string }> {
  unlessRefused(refuseAccess(maker.role, role));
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
