import type { Principal } from '#core/principal.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { createTenant } from '#api/tenants/tenants.ts';

export const DEFAULT_TENANT = 'default';
export const OPERATOR_ID = 'cli';

/** Whoever runs a command beside the database. They may do anything, and naming a tenant creates it. */
export async function operatorOf({ db }: Transaction, tenantId: string): Promise<Principal> {
  await createTenant(db, tenantId, tenantId === DEFAULT_TENANT ? 'Countersign' : tenantId);
  return {
    id: OPERATOR_ID,
    person_id: OPERATOR_ID,
    name: 'Command line',
    role: 'owner',
    tenant_id: tenantId,
  };
}
