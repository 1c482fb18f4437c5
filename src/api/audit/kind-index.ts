import { sql, type Expression, type SqlBool } from 'kysely';
import type { Db } from '../db/tables.ts';
import { blocksUpTo } from './blocks.ts';

/** How much further back each step of a search looks than the last. */
const GROWTH = 4;

const pastOfKind = sql`
  event_kind_blocks as past where past.tenant_id = kind.tenant_id and past.action = kind.action
    and past.principal = kind.principal and past.tool = kind.tool`;

/** Reads the index of full blocks, for the kinds of event that meet `condition`. Each kind costs one seek. */
export function kindIndex(db: Db, condition: Expression<SqlBool>) {
  async function seqsIn(first: number, last: number): Promise<number[]> {
    const { rows } = await sql<{ seqs: string | null }>`
      select string_agg((
        select string_agg(seqs, ',') from ${pastOfKind} and past.block between ${first} and ${last}), ',') as seqs
      from event_kinds as kind where ${condition} and kind.block >= ${first}`.execute(db);
    return rows[0]?.seqs?.split(',').map(Number) ?? [];
  }

  return {
    async countUpTo(block: number): Promise<number> {
      if (block === 0) return 0;
      const { rows } = await sql<{ total: number }>`
        select cast(coalesce(sum(case when kind.block <= ${block} then kind.total else (
          select past.total from ${pastOfKind} and past.block <= ${block} order by past.block desc limit 1
        ) end), 0) as bigint) as total
        from event_kinds as kind where ${condition}`.execute(db);
      return rows[0]?.total ?? 0;
    },

    /** The numbers of the `limit` newest events before `before`, in blocks `first` to `last`. */
    async newest(first: number, last: number, limit: number, before: number): Promise<number[]> {
      let found: number[] = [];
      let end = Math.min(last, blocksUpTo(before) + 1);
      for (let width = GROWTH; end >= first && found.length < limit; end -= width, width *= GROWTH) {
        const seqs = await seqsIn(Math.max(first, end - width + 1), end);
        found = found.concat(seqs.filter((seq) => seq < before));
      }
      return found.sort((a, b) => b - a).slice(0, limit);
    },
  };
}
