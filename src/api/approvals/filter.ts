import { expressionBuilder, sql, type Expression, type SqlBool } from 'kysely';
import * as z from 'zod';
import { APPROVAL_STATUSES } from '#core/approval.ts';
import { nameField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS } from '#core/risk.ts';
import { rankOf } from '#core/roles.ts';
import type { Backend } from '../backend.ts';
import { countOf } from '../db/paging.ts';
import type { ApprovalRow } from '../db/tables.ts';
import { riskOrder } from './rows.ts';
import { matchesSearch } from './word-index.ts';

export const filterSchema = z.object({
  status: z
    .enum([...APPROVAL_STATUSES, 'decided'])
    .optional()
    .describe('"decided" is every status but pending'),
  view: z
    .enum(['mine', 'waiting', 'escalated'])
    .optional()
    .describe('Pending ones that the caller can approve, that wait on others, or that have escalated'),
  run_id: nameField.optional(),
  agent_id: nameField.optional(),
  tool: nameField.optional(),
  risk: z.enum(RISKS).optional(),
  q: z
    .string()
    .trim()
    .max(500)
    .optional()
    .describe('Each word must begin a word of the tool, the agent or an argument value'),
});

export type Filter = z.infer<typeof filterSchema>;

type Condition = Expression<SqlBool>;

// Columns go unqualified, so that a condition on facets fits `approval_totals` as well.
const where = expressionBuilder<{ approvals: ApprovalRow }, 'approvals'>();

/** Constants are written into the SQL, where the planner can match them to a partial index. */
const is = (column: 'open' | 'held' | 'escalated', flag: 0 | 1) => where(column, '=', sql.lit(flag));

export function isPendingOnly({ status, view }: Filter): boolean {
  return status === 'pending' || view !== undefined;
}

function facetConditions(filter: Filter, principal: Principal): Condition[] {
  const { status, view, agent_id, tool, risk } = filter;
  return [
    where('tenant_id', '=', principal.tenant_id),
    isPendingOnly(filter) && is('open', 1),
    status && status !== 'pending' && is('open', 0),
    status && status !== 'pending' && status !== 'decided' && where('status', '=', status),
    agent_id && where('agent_id', '=', agent_id),
    tool && where('tool', '=', tool),
    risk && where('risk_order', '=', riskOrder(risk)),
    view === 'escalated' && is('escalated', 1),
    (view === 'mine' || view === 'waiting') && is('held', 0),
  ].filter((condition) => typeof condition === 'object');
}

const withinRank = ({ role }: Principal) => where('assignee_rank', '<=', rankOf(role));

/** Not `like`, which one store reads without regard to case. */
const hasVoted = ({ person_id }: Principal): Condition =>
  sql`(voters <> '' and replace(voters, ${JSON.stringify(person_id)}, '') <> voters)`;

/** The approvals that match a filter. */
export function matching({ db, dialect }: Backend, filter: Filter, principal: Principal) {
  const mine = where.and([withinRank(principal), where.not(hasVoted(principal))]);
  const conditions = [
    ...facetConditions(filter, principal),
    filter.view === 'mine' && mine,
    filter.view === 'waiting' && where.not(mine),
    filter.run_id && where('run_id', '=', filter.run_id),
    filter.q && matchesSearch(dialect, filter.q),
  ].filter((condition) => typeof condition === 'object');
  return db.selectFrom('approvals').where(where.and(conditions));
}

export async function totalOf(backend: Backend, filter: Filter, principal: Principal): Promise<number> {
  if (filter.q || filter.run_id) return countOf(matching(backend, filter, principal));

  const facets = facetConditions(filter, principal);
  const sum = async (...more: Condition[]) => {
    const total = sql<number>`cast(coalesce(sum(count), 0) as bigint)`.as('total');
    const query = backend.db
      .selectFrom('approval_totals')
      .select(total)
      .where(where.and([...facets, ...more]));
    return (await query.executeTakeFirstOrThrow()).total;
  };
  if (filter.view !== 'mine' && filter.view !== 'waiting') return sum();

  // Totals are not kept by voter. Few approvals are half signed at any time, so those are counted.
  const signed = await countOf(
    backend.db
      .selectFrom('approvals')
      .where(where.and([...facets, withinRank(principal), hasVoted(principal)])),
  );
  return filter.view === 'mine'
    ? (await sum(withinRank(principal))) - signed
    : (await sum(where.not(withinRank(principal)))) + signed;
}
