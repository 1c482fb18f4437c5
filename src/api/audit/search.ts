import { expressionBuilder, sql } from 'kysely';
import * as z from 'zod';
import { nameField } from '#core/fields.ts';
import { countOf } from '../db/paging.ts';
import type { Db, EventRow } from '../db/tables.ts';
import { eventsOf } from '../events/log.ts';
import { getTenant } from '../tenants/tenants.ts';
import { blocksUpTo, endOf } from './blocks.ts';

const instantField = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: 'Must be an ISO 8601 date, or a time with its offset',
});

export const auditFilterSchema = z.object({
  principal: nameField.optional().describe('A member\'s id, "apikey:<id>" or "system"'),
  action: nameField.optional(),
  tool: nameField.optional(),
  run_id: nameField.optional(),
  from: instantField.optional().describe('At or after'),
  to: instantField.optional().describe('Before'),
});

export type AuditFilter = z.infer<typeof auditFilterSchema>;

// Columns go unqualified, so that a condition on the kind fits `event_kinds` as well.
const where = expressionBuilder<{ events: EventRow }, 'events'>();

/** The events that match a filter, in the log as it stands now. */
export async function searchLog(db: Db, tenantId: string, filter: AuditFilter) {
  const { event_seq, event_hash } = await getTenant(db, tenantId);
  const fullBlocks = blocksUpTo(event_seq);
  const from = filter.from ? Date.parse(filter.from) : 0;
  const to = filter.to ? Date.parse(filter.to) : Number.MAX_SAFE_INTEGER;
  const isTimed = Boolean(filter.from ?? filter.to);

  const ofKind = (['action', 'principal', 'tool'] as const).flatMap((column) => {
    const value = filter[column];
    return value ? [where(column, '=', value)] : [];
  });
  const inTime = where.and([where('at', '>=', from), where('at', '<', to)]);
  const ofRun = filter.run_id ? [where('run_id', '=', filter.run_id)] : [];
  const between = (after: number, upTo: number) =>
    eventsOf(db, tenantId).where(
      where.and([...ofKind, ...ofRun, where('seq', '>', after), where('seq', '<=', upTo)]),
    );

  /** For each matching kind, `column` of its last row up to a block; over all of them, the sum or the greatest. */
  async function overKinds(
    aggregate: 'sum' | 'max',
    column: 'total' | 'block',
    block: number,
  ): Promise<number> {
    const { rows } = await sql<{ value: number | null }>`
      select ${sql.raw(aggregate)}(case when kind.block <= ${block} then ${sql.ref(`kind.${column}`)} else (
        select ${sql.ref(`past.${column}`)} from event_kind_blocks as past
        where past.tenant_id = kind.tenant_id and past.action = kind.action
          and past.principal = kind.principal and past.tool = kind.tool and past.block <= ${block}
        order by past.block desc limit 1) end) as value
      from event_kinds as kind where ${where.and([where('tenant_id', '=', tenantId), ...ofKind])}`.execute(
      db,
    );
    return rows[0]?.value ?? 0;
  }

  // Times are nearly in order, but not quite: clocks step, and a late deadline is dated when it fell.
  const overlapping = db
    .selectFrom('event_blocks')
    .where('tenant_id', '=', tenantId)
    .where('block', '<=', fullBlocks)
    .where('last_at', '>=', from)
    .where('first_at', '<', to);
  const span = isTimed
    ? await overlapping
        .select(({ fn }) => [
          fn.min<number | null>('block').as('first'),
          fn.max<number | null>('block').as('last'),
        ])
        .executeTakeFirstOrThrow()
    : undefined;
  const first = span ? (span.first ?? fullBlocks + 1) : 1;
  const last = span ? (span.last ?? 0) : fullBlocks;

  async function countInFullBlocks(): Promise<number> {
    if (last < first) return 0;
    const upTo = (block: number) =>
      ofKind.length > 0 && block > 0 ? overKinds('sum', 'total', block) : endOf(block);
    let total = (await upTo(last)) - (await upTo(first - 1));
    if (!isTimed) return total;
    const partlyOutside = await db
      .selectFrom('event_blocks')
      .select('block')
      .where('tenant_id', '=', tenantId)
      .where((row) =>
        row.and([
          row.between('block', first, last),
          row.or([row('first_at', '<', from), row('last_at', '>=', to)]),
        ]),
      )
      .execute();
    for (const { block } of partlyOutside)
      total -= await countOf(between(endOf(block - 1), endOf(block)).where(where.not(inTime)));
    return total;
  }

  /** The ranges of `seq` before `cursor` that may hold a match, newest first. */
  async function* rangesBefore(cursor: number): AsyncGenerator<[after: number, upTo: number]> {
    const upTo = Math.min(cursor - 1, event_seq);
    if (filter.run_id) return yield [0, upTo];
    if (upTo > endOf(fullBlocks)) yield [endOf(fullBlocks), upTo];
    for (let block = Math.min(last, blocksUpTo(upTo - 1) + 1); block >= first; block--) {
      if (ofKind.length > 0) block = await overKinds('max', 'block', block);
      if (block >= first) yield [endOf(block - 1), Math.min(upTo, endOf(block))];
    }
  }

  return {
    head: { seq: event_seq, hash: event_hash },

    async count(): Promise<number> {
      if (filter.run_id) return countOf(between(0, event_seq).where(inTime));
      if (ofKind.length === 0 && !isTimed) return event_seq;
      return (
        (await countInFullBlocks()) + (await countOf(between(endOf(fullBlocks), event_seq).where(inTime)))
      );
    },

    async newest(limit: number, cursor = Infinity): Promise<EventRow[]> {
      const rows: EventRow[] = [];
      for await (const range of rangesBefore(cursor)) {
        const query = between(...range)
          .where(inTime)
          .selectAll()
          .orderBy('seq', 'desc');
        if (rows.push(...(await query.limit(limit - rows.length).execute())) === limit) break;
      }
      return rows;
    },

    /** Every match, oldest first, at most a block at a time. */
    async *batches(): AsyncGenerator<EventRow[]> {
      for (let block = first; block <= fullBlocks + 1; block++) {
        if (block > last) block = fullBlocks + 1;
        const query = between(endOf(block - 1), Math.min(event_seq, endOf(block)));
        yield await (isTimed ? query.where(inTime) : query).selectAll().orderBy('seq').execute();
      }
    },
  };
}
