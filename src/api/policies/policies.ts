import type { Policy } from '#core/policy.ts';
import type { Principal } from '#core/principal.ts';
import { deleteDocument, getDocument, putDocument } from '../db/documents.ts';
import type { Db } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { found } from '../refused.ts';

export async function getPolicy(db: Db, tenantId: string, id: string): Promise<Policy> {
  return found(await getDocument(db, 'policies', tenantId, id), 'policy', id);
}

export async function savePolicy(
  tx: Transaction,
  principal: Principal,
  policy: Policy,
  before?: Policy,
): Promise<Policy> {
  await putDocument(tx.db, 'policies', principal.tenant_id, policy.id, policy);
  emit(tx, principal.tenant_id, {
    action: before ? 'policy.updated' : 'policy.created',
    by: principal,
    data: { policy, before },
  });
  return policy;
}

export async function deletePolicy(tx: Transaction, principal: Principal, policy: Policy): Promise<Policy> {
  await deleteDocument(tx.db, 'policies', principal.tenant_id, policy.id);
  emit(tx, principal.tenant_id, { action: 'policy.deleted', by: principal, data: { policy } });
  return policy;
}
