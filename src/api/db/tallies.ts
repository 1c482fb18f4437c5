import { insertValues } from './insert-rows.ts';
import type { Tables } from './tables.ts';
import type { Transaction } from './transaction.ts';

export const OUTCOMES = ['approved', 'edited', 'rejected', 'responded', 'expired', 'cancelled'] as const;
export const WAIT_COLUMNS = ['wait_0', 'wait_1', 'wait_2', 'wait_3', 'wait_4', 'wait_5', 'wait_6'] as const;

/** Running counts, kept in the transaction of each change, so that a true figure never walks the history. */
const TALLIES = {
  approval_totals: {
    keys: [
      'tenant_id',
      'open',
      'status',
      'tool',
      'agent_id',
      'risk_order',
      'assignee_rank',
      'escalated',
      'held',
      'wording',
    ],
    counts: ['count'],
  },
  run_totals: { keys: ['tenant_id', 'agent_id'], counts: ['started', 'completed', 'failed', 'cancelled'] },
  call_days: {
    keys: ['tenant_id', 'span', 'day', 'agent_id', 'tool'],
    counts: ['calls', 'asked', 'granted', ...OUTCOMES],
  },
  edit_days: { keys: ['tenant_id', 'day', 'tool', 'path'], counts: ['edits'] },
  queue_hours: {
    keys: ['tenant_id', 'span', 'hour'],
    counts: ['opened', 'closed', 'expired', 'wait_ms', ...WAIT_COLUMNS],
  },
} as const;

type TallyTable = keyof typeof TALLIES;
export type Counts<Table extends TallyTable> = Record<(typeof TALLIES)[Table]['counts'][number], number>;
type Key<Table extends TallyTable> = Omit<Tables[Table], keyof Counts<Table>>;

export interface Tally {
  table: TallyTable;
  key: Record<string, unknown>;
  amounts: Record<string, number | undefined>;
}

/** Adds to the counts of one row, at the end of the commit. */
export function tally<Table extends TallyTable>(
  { deferred }: Transaction,
  table: Table,
  key: Key<Table>,
  amounts: Partial<Counts<Table>>,
): void {
  deferred.tallies.push({ table, key, amounts });
}

/** One statement for each table. */
export async function writeTallies({ db, deferred }: Transaction): Promise<void> {
  for (const [table, own] of Map.groupBy(deferred.tallies, (entry) => entry.table)) {
    const { keys, counts } = TALLIES[table];
    const rows = new Map<string, { values: unknown[]; sums: number[] }>();
    for (const { key, amounts } of own) {
      const values = keys.map((column) => key[column]);
      const id = values.join('\n');
      const before = rows.get(id)?.sums;
      rows.set(id, {
        values,
        sums: counts.map((column, at) => (before?.[at] ?? 0) + (amounts[column] ?? 0)),
      });
    }

    const additions = counts.map((column) => `${column} = ${table}.${column} + excluded.${column}`);
    const changed = [...rows.values()].filter(({ sums }) => sums.some(Boolean));
    await insertValues(
      db,
      table,
      [...keys, ...counts],
      changed.map(({ values, sums }) => [...values, ...sums]),
      `on conflict (${keys.join()}) do update set ${additions.join()}`,
    );
  }
}
