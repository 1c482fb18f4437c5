import { sql } from 'kysely';
import type { Backend } from '#api/backend.ts';
import type { Deferred, Transaction } from '#api/db/transaction.ts';
import { newId } from '#api/ids.ts';
import { createTenant } from '#api/tenants/tenants.ts';
import { DEMO_TENANT } from './personas.ts';
import { demoTables } from './state.ts';

/** One transaction, so that no tab sees half a tenant and a failed reset keeps the old one. */
export async function resetTenant(backend: Backend, tx: Transaction, pending?: number): Promise<void> {
  await emptyTables(tx);
  await createTenant(tx.db, DEMO_TENANT.id, DEMO_TENANT.name);
  await demoTables(tx.db)
    .insertInto('demo_state')
    .values({ generation: newId('gen'), clock_offset_ms: 0, scripted: Number(pending === undefined) })
    .execute();
  if (pending === 0) return;

  const { seed } = await import('../tenant/seed.ts');
  await seed(backend, { ...tx, now: Date.now() }, pending);
}

async function emptyTables({ db, deferred }: Transaction): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select name from pragma_table_list
    where schema = 'main' and type in ('table', 'virtual')
      and name not like 'sqlite%' and name not like '%migration%'`.execute(db);
  for (const { name } of rows) await sql`delete from ${sql.table(name)}`.execute(db);
  // What this commit had gathered belongs to the old tenant.
  Object.assign(deferred, { events: [], tallies: [], dueAt: null } satisfies Deferred);
}
