import { sum } from '#core/sum.ts';
import type { Backend } from '../backend.ts';
import { sumsOf } from '../db/sums.ts';
import { OUTCOMES } from '../db/tallies.ts';
import { recentCalls } from './recent-calls.ts';
import type { Outcomes } from './shape.ts';
import { firstDay } from './tally.ts';

const MAX_ROWS = 50;

// Below these, a pattern is as likely to be chance.
const MIN_UNTOUCHED = 10;
const MIN_EDITS = 5;
const EDITED_SHARE = 0.8;

const sizeOf = (row: Outcomes) => sum(OUTCOMES.map((outcome) => row[outcome]));

/** How approvals ended in the last `days` days, and the habits that show in it. */
export async function outcomeInsights(backend: Backend, tenantId: string, days: number) {
  const pairs = await recentCalls(backend, tenantId, days, OUTCOMES);
  function by(column: 'tool' | 'agent_id'): Outcomes[] {
    const groups = new Map<string, Outcomes>();
    for (const pair of pairs) {
      const { tool: _tool, agent_id: _agent, ...counts } = pair;
      const before = groups.get(pair[column]);
      for (const outcome of OUTCOMES) counts[outcome] += before?.[outcome] ?? 0;
      groups.set(pair[column], { name: pair[column], ...counts });
    }
    return [...groups.values()]
      .filter((row) => sizeOf(row) > 0)
      .sort((a, b) => sizeOf(b) - sizeOf(a) || a.name.localeCompare(b.name));
  }
  const tools = by('tool');

  return {
    by_tool: tools.slice(0, MAX_ROWS),
    by_agent: by('agent_id').slice(0, MAX_ROWS),
    always_approved: tools
      .filter((row) => row.approved >= MIN_UNTOUCHED && row.edited + row.rejected + row.responded === 0)
      .slice(0, MAX_ROWS)
      .map(({ name, approved }) => ({ tool: name, approved })),
    always_edited: await alwaysEdited(backend, tenantId, days, tools),
  };
}

async function alwaysEdited(backend: Backend, tenantId: string, days: number, tools: Outcomes[]) {
  const isHabit = (edits: number, approved: number) => edits >= MIN_EDITS && edits >= approved * EDITED_SHARE;
  const approvedOf = new Map(
    tools
      .filter(({ approved, edited }) => isHabit(edited, approved + edited))
      .slice(0, MAX_ROWS)
      .map(({ name, approved, edited }) => [name, approved + edited]),
  );
  if (approvedOf.size === 0) return [];
  const rows = await backend.db
    .selectFrom('edit_days')
    .select(['tool', 'path', ...sumsOf(['edits'])])
    .where('tenant_id', '=', tenantId)
    .where('day', '>=', firstDay(backend.now(), days))
    .where('tool', 'in', [...approvedOf.keys()])
    .groupBy(['tool', 'path'])
    .orderBy('edits', 'desc')
    .execute();
  return rows
    .map((row) => ({ ...row, approved: approvedOf.get(row.tool) ?? 0 }))
    .filter(({ edits, approved }) => isHabit(edits, approved))
    .slice(0, MAX_ROWS);
}
