import type { Transaction } from '#api/db/transaction.ts';
import { refuse } from '#api/refused.ts';
import { createTenant } from '#api/tenants/tenants.ts';
import type { Principal } from '#core/principal.ts';

export const DEFAULT_TENANT = 'default';
export const OPERATOR_ID = 'cli';

/** Whoever runs a command beside the database. They may do anything. */
export function operatorIn(tenantId: string): Principal {
  return {
    id: OPERATOR_ID,
    person_id: OPERATOR_ID,
    name: 'Command line',
    role: 'owner',
    tenant_id: tenantId,
  };
}

/** The operator, in a tenant that is created if it is new. */
export async function operatorOf({ db }: Transaction, tenantId: string): Promise<Principal> {
  if (!/^[a-z0-9][\w.-]{0,63}$/i.test(tenantId))
    refuse('INVALID_REQUEST', "A tenant's id is up to 64 letters, digits, dots, dashes and underscores.");
  await createTenant(db, tenantId, tenantId === DEFAULT_TENANT ? 'Countersign' : tenantId);
  return operatorIn(tenantId);
}
