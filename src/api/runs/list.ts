import { sql } from 'kysely';
import * as z from 'zod';
import { nameField, pageOf, pageQuery } from '#core/fields.ts';
import { RUN_STATUSES, runStateSchema, type RunStatus } from '#core/run.ts';
import { sum } from '#core/sum.ts';
import { countOf, toPage } from '../db/paging.ts';
import type { Db } from '../db/tables.ts';
import { toRunState } from './rows.ts';

const TOOLS_SHOWN = 5;
const MAX_AGENT_IDS = 1000;

export const runsQuery = pageQuery.extend({
  status: z.enum(RUN_STATUSES).optional(),
  agent_id: nameField.optional(),
  cursor: nameField.regex(/^\d{1,15}\..+$/, 'Must be the next_cursor of a page').optional(),
});

const runSummarySchema = runStateSchema.extend({
  call_count: z.int(),
  tools: z.array(z.string()).describe(`The first ${TOOLS_SHOWN} that it called`),
});

export const runListSchema = pageOf(runSummarySchema).extend({
  counts: z.record(z.enum(RUN_STATUSES), z.int()),
  agent_ids: z.array(z.string()),
});

export type RunList = z.infer<typeof runListSchema>;

export async function listRuns(db: Db, tenantId: string, query: z.infer<typeof runsQuery>): Promise<RunList> {
  const { status, agent_id, limit, cursor } = query;
  const runsIn = (wanted: RunStatus) =>
    db
      .selectFrom('runs')
      .where('tenant_id', '=', tenantId)
      .where('status', '=', sql.lit(wanted))
      .$if(agent_id !== undefined, (runs) => runs.where('agent_id', '=', agent_id ?? ''));

  const totals = await db
    .selectFrom('run_totals')
    .selectAll()
    .where('tenant_id', '=', tenantId)
    .orderBy('agent_id')
    .execute();
  const own = totals.filter((row) => !agent_id || row.agent_id === agent_id);
  const total = (column: 'started' | 'completed' | 'failed' | 'cancelled') =>
    sum(own.map((row) => row[column]));
  const ended = { completed: total('completed'), failed: total('failed'), cancelled: total('cancelled') };
  // Counted here, so that a pause and a decision have no total to keep.
  const waiting_approval = await countOf(runsIn('waiting_approval'));
  const running = Math.max(0, total('started') - sum(Object.values(ended)) - waiting_approval);
  const counts = { running, waiting_approval, ...ended };

  // One index serves every filter: the newest of each status are merged.
  const statuses = status ? [status] : RUN_STATUSES;
  const [, at, id] = /^(\d+)\.(.+)$/.exec(cursor ?? '') ?? [];
  const keys = [];
  for (const wanted of statuses.filter((each) => counts[each] > 0)) {
    const newest = runsIn(wanted)
      .select(['created_at', 'id'])
      .$if(id !== undefined, (runs) =>
        runs.where(sql<boolean>`(created_at, id) < (cast(${Number(at)} as bigint), ${id})`),
      )
      .orderBy('created_at', 'desc')
      .orderBy('id', 'desc');
    keys.push(...(await newest.limit(Math.min(limit + 1, counts[wanted])).execute()));
  }
  const ids = keys
    .sort((a, b) => b.created_at - a.created_at || (a.id < b.id ? 1 : -1))
    .slice(0, limit + 1)
    .map((key) => key.id);

  const [rows, calls] = ids.length > 0 ? await loadRuns(db, ids) : [[], []];
  const callsByRun = Map.groupBy(calls, (call) => call.run_id);
  const page = toPage(
    rows,
    limit,
    sum(statuses.map((each) => counts[each])),
    (row) => `${row.created_at}.${row.id}`,
    (row) => {
      const tools = callsByRun.get(row.id) ?? [];
      const call_count = sum(tools.map(({ count }) => count));
      return { ...toRunState(row), call_count, tools: tools.slice(0, TOOLS_SHOWN).map(({ tool }) => tool) };
    },
  );
  return { ...page, counts, agent_ids: totals.slice(0, MAX_AGENT_IDS).map((row) => row.agent_id) };
}

function loadRuns(db: Db, ids: string[]) {
  return Promise.all([
    db
      .selectFrom('runs')
      .selectAll()
      .where('id', 'in', ids)
      .orderBy('created_at', 'desc')
      .orderBy('id', 'desc')
      .execute(),
    db
      .selectFrom('calls')
      .select(({ fn }) => ['run_id', 'tool', fn.countAll<number>().as('count')])
      .where('run_id', 'in', ids)
      .groupBy(['run_id', 'tool'])
      .orderBy(({ fn }) => fn.min('turn'))
      .orderBy(({ fn }) => fn.min('position'))
      .execute(),
  ]);
}
