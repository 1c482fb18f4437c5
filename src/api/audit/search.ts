import { expressionBuilder } from 'kysely';
import * as z from 'zod';
import { nameField } from '#core/fields.ts';
import { sum } from '#core/sum.ts';
import { countOf } from '../db/paging.ts';
import type { Db, EventRow } from '../db/tables.ts';
import { eventsOf } from '../events/log.ts';
import { getTenant } from '../tenants/tenants.ts';
import { blocksUpTo, endOf } from './blocks.ts';
import { kindIndex } from './kind-index.ts';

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
  const conditions = [...ofKind, ...ofRun, ...(isTimed ? [inTime] : [])];
  const scan = (first: number, last: number, upTo = event_seq) =>
    eventsOf(db, tenantId)
      .where('seq', '>', endOf(first - 1))
      .where('seq', '<=', Math.min(upTo, event_seq, endOf(last)))
      .where(where.and(conditions));
  const kinds = kindIndex(db, where.and([where('tenant_id', '=', tenantId), ...ofKind]));
  const lastBlock = fullBlocks + 1;
  // A run's events have an index of their own.
  const spans = filter.run_id
    ? [{ first: 1, last: lastBlock, indexed: false }]
    : [
        ...(isTimed
          ? await spansInTime(db, tenantId, fullBlocks, from, to)
          : [{ first: 1, last: fullBlocks, indexed: true }]),
        { first: lastBlock, last: lastBlock, indexed: false },
      ];

  async function countIn({ first, last, indexed }: Span): Promise<number> {
    if (!indexed) return countOf(scan(first, last));
    if (ofKind.length === 0) return endOf(last) - endOf(first - 1);
    return (await kinds.countUpTo(last)) - (await kinds.countUpTo(first - 1));
  }

  async function newestIn({ first, last, indexed }: Span, limit: number, before: number) {
    const query =
      indexed && ofKind.length > 0
        ? await kinds
            .newest(first, last, limit, before)
            .then((seqs) => seqs.length > 0 && eventsOf(db, tenantId).where('seq', 'in', seqs))
        : scan(first, last, before - 1);
    return query ? query.selectAll().orderBy('seq', 'desc').limit(limit).execute() : [];
  }

  return {
    head: { seq: event_seq, hash: event_hash },

    async count(): Promise<number> {
      if (conditions.length === 0) return event_seq;
      return sum(await Promise.all(spans.map(countIn)));
    },

    async newest(limit: number, before = event_seq + 1): Promise<EventRow[]> {
      const rows: EventRow[] = [];
      for (const span of spans.toReversed()) {
        if (rows.push(...(await newestIn(span, limit - rows.length, before))) === limit) break;
      }
      return rows;
    },

    /** Every match, oldest first, at most a block at a time. */
    async *batches(): AsyncGenerator<EventRow[]> {
      for (const { first, last } of spans) {
        for (let block = first; block <= last; block++)
          yield await scan(block, block).selectAll().orderBy('seq').execute();
      }
    },
  };
}

/** Consecutive blocks. Where they are `indexed`, the index alone says which of their events match. */
interface Span {
  first: number;
  last: number;
  indexed: boolean;
}

/** Times are nearly in order, but not quite: clocks step, and a late deadline is dated when it fell. */
async function spansInTime(db: Db, tenantId: string, fullBlocks: number, from: number, to: number) {
  const blocks = await db
    .selectFrom('event_blocks')
    .select(['block', 'first_at', 'last_at'])
    .where('tenant_id', '=', tenantId)
    .where('block', '<=', fullBlocks)
    .where('last_at', '>=', from)
    .where('first_at', '<', to)
    .orderBy('block')
    .execute();
  const spans: Span[] = [];
  for (const { block, first_at, last_at } of blocks) {
    const [indexed, open] = [first_at >= from && last_at < to, spans.at(-1)];
    if (open?.indexed === indexed && open.last === block - 1) open.last = block;
    else spans.push({ first: block, last: block, indexed });
  }
  return spans;
}
