import { sql } from 'kysely';
import type { LoggedEvent } from '#core/event.ts';
import { sha256Hex } from '#core/hash.ts';
import { isoTime } from '#core/time.ts';
import { indexFullBlocks } from '../audit/blocks.ts';
import { readDoc } from '../db/documents.ts';
import { rowWriter } from '../db/insert-rows.ts';
import { prepared } from '../db/prepared.ts';
import type { Db, EventRow } from '../db/tables.ts';
import type { DatedEvent } from '../db/transaction.ts';
import { getTenant } from '../tenants/tenants.ts';

const SYSTEM = { id: 'system', name: 'Countersign' };

/** Each entry's hash covers the one before it. The first follows the empty string. */
export function chainHash(previous: string, row: Omit<EventRow, 'hash'>): string {
  const { tenant_id, seq, at, action, principal, principal_name, run_id, approval_id, tool, data } = row;
  return sha256Hex(
    JSON.stringify([
      previous,
      tenant_id,
      seq,
      at,
      action,
      principal,
      principal_name,
      run_id,
      approval_id,
      tool,
    ]) + data,
  );
}

const insertEvents = rowWriter('events');

const moveHead = prepared((db, head: { tenantId: string; event_seq: number; event_hash: string }) =>
  db
    .updateTable('tenants')
    .set({ event_seq: sql`${head.event_seq}`, event_hash: sql`${head.event_hash}` })
    .where('id', '=', head.tenantId),
);

/** Numbers are handed out under the write lock, so they commit in order and a cursor skips nothing. */
export async function appendEvents(db: Db, events: DatedEvent[]): Promise<void> {
  for (const [tenantId, own] of Map.groupBy(events, (event) => event.tenantId)) {
    let { event_seq, event_hash } = await getTenant(db, tenantId);

    const rows = own.map(
      ({ at, action, by = SYSTEM, run_id = null, approval_id = null, tool = null, data = {} }) => {
        const row: EventRow = {
          tenant_id: tenantId,
          seq: ++event_seq,
          at,
          action,
          principal: by.id,
          principal_name: by.name,
          run_id,
          approval_id,
          tool,
          data: JSON.stringify(data),
          hash: '',
        };
        row.hash = event_hash = chainHash(event_hash, row);
        return row;
      },
    );
    await insertEvents(db, rows);
    await moveHead(db, { tenantId, event_seq, event_hash });
    await indexFullBlocks(db, tenantId, event_seq - rows.length, event_seq);
  }
}

export function eventsOf(db: Db, tenantId: string) {
  return db.selectFrom('events').where('tenant_id', '=', tenantId);
}

/** Through the index by run. Asked plainly, SQLite walks the tenant's whole log. */
export function eventsOfRun(db: Db, tenantId: string, runId: string, after = 0) {
  const log = eventsOf(db, tenantId);
  return log.where('seq', 'in', log.select('seq').where('run_id', '=', runId).where('seq', '>', after));
}

export function toEvent({ tenant_id: _tenant, ...row }: EventRow): LoggedEvent {
  return { ...row, at: isoTime(row.at), data: readDoc(row.data) };
}
