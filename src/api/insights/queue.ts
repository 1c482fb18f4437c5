import { sql } from 'kysely';
import { sum } from '#core/sum.ts';
import { DAY, HOUR, isoTime } from '#core/time.ts';
import type { Backend } from '../backend.ts';
import { sumsOf } from '../db/sums.ts';
import { WAIT_COLUMNS } from '../db/tallies.ts';
import type { Insights } from './shape.ts';
import { firstDay, hourOf, HOURS_A_DAY, WAIT_BOUNDS } from './tally.ts';

const bands = (counts: number[]) =>
  counts.map((count, band) => ({ under_ms: WAIT_BOUNDS[band] ?? null, count }));
const mean = (total: number, count: number) => (count > 0 ? Math.round(total / count) : null);

async function queueNow(backend: Backend, tenantId: string): Promise<Insights['queue']> {
  const now = backend.now();
  const younger = WAIT_BOUNDS.map((bound) => sql`count(*) filter (where created_at > ${now - bound})`);
  const row = await backend.db
    .selectFrom('approvals')
    .select(({ fn }) => [fn.countAll<number>().as('depth'), fn.min<number | null>('created_at').as('oldest')])
    .select(younger.map((count, band) => count.$castTo<number>().as(`under_${band}`)))
    .where('tenant_id', '=', tenantId)
    .where('status', '=', 'pending')
    .executeTakeFirstOrThrow();
  const under = [...WAIT_BOUNDS.map((_bound, band) => row[`under_${band}`] ?? 0), row.depth];
  return {
    depth: row.depth,
    oldest_at: row.oldest === null ? null : isoTime(row.oldest),
    ages: bands(under.map((count, band) => count - (under[band - 1] ?? 0))),
  };
}

/** The queue as it is, and how it has moved over the last `days` days. */
export async function queueInsights(backend: Backend, tenantId: string, days: number) {
  const now = backend.now();
  const hoursPerStep = days <= 2 ? 1 : days <= 7 ? 6 : HOURS_A_DAY;
  const firstStep = (firstDay(now, days) * HOURS_A_DAY) / hoursPerStep;
  const queue = await queueNow(backend, tenantId);
  const rows = await backend.db
    .selectFrom('queue_hours')
    .select(sql<number>`hour / ${sql.lit(hoursPerStep)}`.as('step'))
    .select(sumsOf(['opened', 'closed', 'expired', 'wait_ms', ...WAIT_COLUMNS]))
    .where('tenant_id', '=', tenantId)
    .where('span', '=', hoursPerStep === HOURS_A_DAY ? HOURS_A_DAY : 1)
    .where('hour', '>=', firstStep * hoursPerStep)
    .groupBy('step')
    .execute();
  const total = (column: keyof (typeof rows)[number]) => sum(rows.map((row) => row[column]));

  const byStep = new Map(rows.map((row) => [row.step, row]));
  const series: Insights['series'] = [];
  let depth = queue.depth - total('opened') + total('closed');
  for (let step = firstStep; step * hoursPerStep <= hourOf(now); step++) {
    const row = byStep.get(step);
    const { opened = 0, closed = 0, expired = 0, wait_ms = 0 } = row ?? {};
    const decided = sum(WAIT_COLUMNS.map((column) => row?.[column] ?? 0));
    depth += opened - closed;
    const at = isoTime(step * hoursPerStep * HOUR);
    series.push({ at, opened, depth, decided, expired, mean_wait_ms: mean(wait_ms, decided) });
  }

  const waits = WAIT_COLUMNS.map(total);
  return {
    since: isoTime(firstDay(now, days) * DAY),
    step_ms: hoursPerStep * HOUR,
    series,
    queue,
    decided: sum(waits),
    expired: total('expired'),
    mean_wait_ms: mean(total('wait_ms'), sum(waits)),
    waits: bands(waits),
  };
}
