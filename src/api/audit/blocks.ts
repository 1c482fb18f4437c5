import { sql } from 'kysely';
import type { Db } from '../db/tables.ts';

/**
 * The log has no index on person, tool, action or time, which every commit would pay for. Instead each
 * block of it is indexed once, when it is full. A search reads that, and scans only a block or two.
 * Stored indexes depend on this size.
 */
export const BLOCK_SIZE = 1024;

/** Block 1 has the first events. This is also the number of full blocks in a log of `seq` events. */
export const blocksUpTo = (seq: number) => Math.floor(seq / BLOCK_SIZE);
export const endOf = (block: number) => block * BLOCK_SIZE;

/** Indexes the blocks that filled as the log grew from `before` to `after` events. */
export async function indexFullBlocks(
  db: Db,
  tenantId: string,
  before: number,
  after: number,
): Promise<void> {
  for (let block = blocksUpTo(before) + 1; block <= blocksUpTo(after); block++) {
    const events = sql`events where tenant_id = ${tenantId} and seq > ${endOf(block - 1)} and seq <= ${endOf(block)}`;
    const number = sql`cast(${block} as bigint)`;
    await sql`
      insert into event_blocks (tenant_id, block, first_at, last_at)
      select tenant_id, ${number}, min(at), max(at) from ${events} group by tenant_id`.execute(db);
    await sql`
      insert into event_kinds (tenant_id, action, principal, tool, principal_name, block, total)
      select tenant_id, action, principal, coalesce(tool, ''), max(principal_name), ${number}, count(*)
      from ${events} group by 1, 2, 3, 4
      on conflict (tenant_id, action, principal, tool) do update
      set principal_name = excluded.principal_name, block = excluded.block, total = event_kinds.total + excluded.total`.execute(
      db,
    );
    await sql`
      insert into event_kind_blocks (tenant_id, action, principal, tool, block, total, seqs)
      select tenant_id, action, principal, tool, block, total, seqs from (
        select tenant_id, action, principal, coalesce(tool, '') as tool, string_agg(cast(seq as text), ',') as seqs
        from ${events} group by 1, 2, 3, 4) as listed
      join event_kinds using (tenant_id, action, principal, tool)`.execute(db);
  }
}
