import { expressionBuilder, sql, type Expression, type SqlBool } from 'kysely';
import * as z from 'zod';
import { APPROVAL_STATUSES } from '#core/approval.ts';
import { nameField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS } from '#core/risk.ts';
import { atLeast, rankOf } from '#core/roles.ts';
import type { Backend } from '../backend.ts';
import { countOf } from '../db/paging.ts';
import { prepared } from '../db/prepared.ts';
import { dialectOf } from '../db/sqlite-dialect.ts';
import { sumsOf } from '../db/sums.ts';
import type { ApprovalRow, Db } from '../db/tables.ts';
import { riskOrder } from './rows.ts';
import { resolveSearch } from './search.ts';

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

function facetConditions(filter: Filter): Condition[] {
  const { status, view, agent_id, tool, risk } = filter;
  return [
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

const ofTenant = ({ tenant_id }: Principal) => where('tenant_id', '=', tenant_id);

/** True of all that wait on others, for anyone who can decide. There is an index of them. */
const MAY_WAIT = sql<SqlBool>`(assignee_rank > 1 or voters <> '')`;

/** Up to about this many, looking each match up and sorting beats walking an index that has the order. */
const FEW_MATCHES = 1000;

const oldestPending = prepared((db, { tenant_id }: Principal) =>
  db
    .selectFrom('approvals')
    .select('seq')
    .where('tenant_id', '=', tenant_id)
    .where('status', '=', 'pending')
    .orderBy('seq')
    .limit(1),
);

/** Looks up each `seq` that a query gives. With a plain `in`, PostgreSQL may choose to read the whole table. */
function foundBy(db: Db, seqs: Expression<unknown>): Condition {
  return dialectOf(db) === 'sqlite' ? sql`seq in (${seqs})` : sql`seq = any(array(${seqs}))`;
}

function rowConditions(filter: Filter, principal: Principal): Condition[] {
  const mine = where.and([withinRank(principal), where.not(hasVoted(principal))]);
  return [
    ...facetConditions(filter),
    filter.view === 'mine' && mine,
    filter.view === 'waiting' && where.not(mine),
    filter.view === 'waiting' && atLeast(principal.role, 'reviewer') && MAY_WAIT,
    filter.run_id && where('run_id', '=', filter.run_id),
  ].filter((condition) => typeof condition === 'object');
}

/** A query for the approvals that match a filter, and their exact number. */
export async function findApprovals({ db }: Backend, filter: Filter, principal: Principal) {
  const conditions = rowConditions(filter, principal);
  const walking = (...more: Condition[]) =>
    db.selectFrom('approvals').where(where.and([ofTenant(principal), ...conditions, ...more]));
  // No index serves an expression, so this one leaves the planner only the way through `seq` or the run.
  const lookingUp = (...more: Condition[]) =>
    db
      .selectFrom('approvals')
      .where(where.and([sql<SqlBool>`tenant_id || '' = ${principal.tenant_id}`, ...conditions, ...more]));
  const counted = async (matching: ReturnType<typeof walking>) => ({
    matching,
    total: await countOf(matching),
  });

  if (!filter.q)
    return filter.run_id
      ? counted(lookingUp())
      : { matching: walking(), total: await totalOf(db, filter, principal) };

  const [oldest] = isPendingOnly(filter) ? await oldestPending(db, principal) : [{ seq: 0 }];
  const search = oldest && (await resolveSearch(db, principal.tenant_id, filter.q, oldest.seq));
  if (!search) return { matching: walking(sql`1 = 0`), total: 0 };
  const { byWording, candidates, byIndex } = search;
  const matches: Condition = sql`(${byWording ?? sql`1 = 0`} or (seq + 0 in (${candidates}) and ${byIndex}))`;
  if (filter.run_id) return counted(lookingUp(matches));

  const indexed = await counted(lookingUp(foundBy(db, candidates), byIndex));
  if (!byWording) return indexed.total < FEW_MATCHES ? indexed : { ...indexed, matching: walking(matches) };

  const total = indexed.total + (await totalOf(db, filter, principal, byWording));
  const few = total < FEW_MATCHES && (await totalOf(db, {}, principal, byWording)) < FEW_MATCHES;
  const either = foundBy(db, sql`select seq from approvals where ${byWording} union all ${candidates}`);
  return { total, matching: few ? lookingUp(either, where.or([byWording, byIndex])) : walking(matches) };
}

/** From the running totals, so for a filter without `q` or `run_id`. */
export async function totalOf(
  db: Db,
  filter: Filter,
  principal: Principal,
  ...narrowing: Condition[]
): Promise<number> {
  const facets = [...facetConditions(filter), ...narrowing];
  const sum = async (...more: Condition[]) => {
    const query = db
      .selectFrom('approval_totals')
      .select(sumsOf(['count']))
      .where(where.and([ofTenant(principal), ...facets, ...more]));
    return (await query.executeTakeFirstOrThrow()).count;
  };
  if (filter.view !== 'mine' && filter.view !== 'waiting') return sum();

  // Totals are not kept by voter. Few approvals are half signed at any time, so those are counted.
  const halfSigned = sql`select seq from approvals where ${ofTenant(principal)} and open = 1 and voters <> ''`;
  const signed = await countOf(
    db
      .selectFrom('approvals')
      .where(where.and([foundBy(db, halfSigned), ...facets, withinRank(principal), hasVoted(principal)])),
  );
  return filter.view === 'mine'
    ? (await sum(withinRank(principal))) - signed
    : (await sum(where.not(withinRank(principal)))) + signed;
}
