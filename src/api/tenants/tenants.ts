import { prepared } from '../db/prepared.ts';
import type { Db, TenantRow } from '../db/tables.ts';
import { newId } from '../ids.ts';
import { found } from '../refused.ts';

const DEFAULT_ESCALATION_SHARE = 0.5;

/** Does nothing where the tenant exists. */
export async function createTenant(db: Db, id: string, name: string): Promise<void> {
  await db
    .insertInto('tenants')
    .values({
      id,
      name,
      escalation_share: DEFAULT_ESCALATION_SHARE,
      governance_version: newId('gov'),
      event_seq: 0,
      event_hash: '',
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const readTenant = prepared((db, { id }: { id: string }) =>
  db.selectFrom('tenants').selectAll().where('id', '=', id),
);

export async function getTenant(db: Db, id: string): Promise<TenantRow> {
  const [row] = await readTenant(db, { id });
  return found(row, 'tenant', id);
}
