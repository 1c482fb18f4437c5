import QuickLRU from 'quick-lru';
import { toolUse, type Agent } from '#core/agent.ts';
import { gate, type Pause } from '#core/gate.ts';
import type { JsonObject } from '#core/json/value.ts';
import type { Policy } from '#core/policy.ts';
import type { CallInput, RunState } from '#core/run.ts';
import { builtInTool, type Tool } from '#core/tool.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import { allDocuments, getDocument } from '../db/documents.ts';
import type { Db } from '../db/tables.ts';
import { getTenant } from '../tenants/tenants.ts';

/** Keyed by the tenant's governance version, which is never reused, so an entry cannot go stale. */
const cache = new QuickLRU<string, Tool | Agent | Policy[] | undefined>({ maxSize: 1000 });

export interface GatedInput {
  call: CallInput;
  pause: Pause | null;
  schema: JsonObject | null;
  displayName?: string;
  prompt?: string;
}

export interface Gated {
  run: RunState;
  escalationShare: number;
  governanceVersion: string;
  calls: GatedInput[];
}

/** Puts each call of a turn through the gate, with the tools, agent and policies that `db` has now. */
export async function gateTurn(db: Db, tenantId: string, run: RunState, calls: CallInput[]): Promise<Gated> {
  const row = await getTenant(db, tenantId);

  async function cached<T extends Tool | Agent | Policy[] | undefined>(
    name: string,
    load: () => Promise<T>,
  ): Promise<T> {
    const key = `${row.governance_version} ${name}`;
    if (cache.has(key)) return cache.get(key) as T;
    const value = await load();
    // Outside a transaction the version may have moved on meanwhile. The entry is then newer than its
    // key, which no later transaction will ask for.
    cache.set(key, value);
    return value;
  }

  const policies = await cached('policies', () => allDocuments(db, 'policies', tenantId));
  const agent = await cached(`agent ${run.agent_id}`, () =>
    getDocument(db, 'agents', tenantId, run.agent_id),
  );
  const gated: GatedInput[] = [];
  for (const call of calls) {
    const { toolType, config } = toolUse(agent, call.tool);
    const tool =
      builtInTool(call.tool, toolType) ??
      (await cached(`tool ${toolType}`, () => getDocument(db, 'tools', tenantId, toolType)));
    gated.push({
      call,
      pause: gate({
        agentId: run.agent_id,
        name: call.tool,
        tool,
        config,
        policies,
        requireApproval: call.require_approval,
      }),
      schema: (call.tool === HUMAN_TASK ? call.input_schema : undefined) ?? tool?.input_schema ?? null,
      displayName: tool?.display_name,
      prompt: config.confirmation_prompt,
    });
  }
  return {
    run,
    escalationShare: row.escalation_share,
    governanceVersion: row.governance_version,
    calls: gated,
  };
}
