import type { Backend } from '../backend.ts';
import { recentCalls } from '../insights/recent-calls.ts';
import { loadGovernance } from './stored-governance.ts';

export const RECENT_DAYS = 7;

/** A tenant's governance, with the agents and tools that it names or that have been seen at work. */
export async function loadKnownNames(backend: Backend, tenantId: string, days = RECENT_DAYS) {
  const governance = await loadGovernance(backend.db, tenantId);
  const history = await recentCalls(backend, tenantId, days, ['calls', 'granted', 'asked']);
  const runners = await backend.db
    .selectFrom('run_totals')
    .select('agent_id')
    .where('tenant_id', '=', tenantId)
    .execute();
  const listed = [...governance.agents.values()].flatMap(({ tools }) => tools.map(({ name }) => name));
  return {
    governance,
    history: history.filter(({ calls }) => calls > 0),
    agentIds: new Set([...governance.agents.keys(), ...runners.map((row) => row.agent_id).sort()]),
    toolNames: [
      ...new Set([...governance.tools.keys(), ...listed, ...history.map((row) => row.tool)]),
    ].sort(),
  };
}
