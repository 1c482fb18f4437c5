import { sql } from 'kysely';
import * as z from 'zod';
import { timeField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS } from '#core/risk.ts';
import { isoTime } from '#core/time.ts';
import type { Backend } from '../backend.ts';
import { readDoc } from '../db/documents.ts';
import type { ApprovalState } from '#core/approval.ts';
import { filterSchema, findApprovals, totalOf } from './filter.ts';
import { RISKS_IN_ORDER } from './rows.ts';

const MAX_NAMES = 500;
const MAX_GROUPS = 200;

export const summarySchema = z.object({
  counts: z.object({ mine: z.int(), waiting: z.int(), escalated: z.int(), all: z.int() }),
  tools: z.array(z.string()),
  agents: z.array(z.string()),
});

export const groupsQuery = filterSchema.extend({ by: z.enum(['tool', 'agent_id', 'run_id']) });

export const groupsSchema = z.object({
  items: z.array(
    z.object({
      key: z.string(),
      count: z.int(),
      risk: z.enum(RISKS).describe('The highest in the group'),
      expires_at: timeField.describe('The soonest in the group'),
      tool_count: z.int(),
      sample: z.object({ display_name: z.string(), agent_id: z.string() }),
    }),
  ),
  total: z.int(),
});

export type Summary = z.infer<typeof summarySchema>;
export type Groups = z.infer<typeof groupsSchema>;
export type GroupKey = z.infer<typeof groupsQuery>['by'];

/** The size of each view, and the names there are to filter by. */
export async function summarize(backend: Backend, principal: Principal): Promise<Summary> {
  const names = async (column: 'tool' | 'agent_id') => {
    const rows = await backend.db
      .selectFrom('approval_totals')
      .select(`${column} as name`)
      .distinct()
      .where('tenant_id', '=', principal.tenant_id)
      .where('count', '>', 0)
      .orderBy(column)
      .limit(MAX_NAMES)
      .execute();
    return rows.map((row) => row.name);
  };
  return {
    counts: {
      mine: await totalOf(backend.db, { view: 'mine' }, principal),
      waiting: await totalOf(backend.db, { view: 'waiting' }, principal),
      escalated: await totalOf(backend.db, { view: 'escalated' }, principal),
      all: await totalOf(backend.db, { status: 'pending' }, principal),
    },
    tools: await names('tool'),
    agents: await names('agent_id'),
  };
}

/** The largest groups among the pending approvals that match. */
export async function groupApprovals(
  backend: Backend,
  principal: Principal,
  { by, ...filter }: z.infer<typeof groupsQuery>,
): Promise<Groups> {
  const { matching } = await findApprovals(backend, { ...filter, status: 'pending' }, principal);
  const groups = matching
    .select(({ fn }) => [
      `${by} as key` as const,
      fn.countAll<number>().as('count'),
      fn.count<number>('tool').distinct().as('tool_count'),
      fn.min('risk_order').as('risk_order'),
      fn.min('ends_at').as('ends_at'),
      fn.min('seq').as('first'),
      sql<number>`count(*) over ()`.as('total'),
    ])
    .groupBy(by)
    .orderBy('count', 'desc')
    .orderBy('first')
    .limit(MAX_GROUPS);
  const rows = await backend.db
    .selectFrom(groups.as('grouped'))
    .innerJoin('approvals', 'approvals.seq', 'grouped.first')
    .selectAll('grouped')
    .select('approvals.doc')
    .orderBy('grouped.count', 'desc')
    .orderBy('grouped.first')
    .execute();

  const items = rows.map(({ key, count, tool_count, risk_order, ends_at, doc }) => {
    const { display_name, agent_id } = readDoc<ApprovalState>(doc);
    const risk = RISKS_IN_ORDER[risk_order] ?? 'critical';
    return { key, count, tool_count, risk, expires_at: isoTime(ends_at), sample: { display_name, agent_id } };
  });
  return { items, total: rows[0]?.total ?? 0 };
}
