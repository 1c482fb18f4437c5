import * as z from 'zod';
import type { Agent } from '../agent.ts';
import {
  askGate,
  gateAnswerSchema,
  gateInput,
  OTHER_AGENT,
  type GateAnswer,
  type Governance,
} from '../governance.ts';
import type { Policy } from '../policy.ts';
import type { Config } from './shape.ts';

export const gateChangeSchema = z.object({
  agent_id: z.string().nullable().describe('null: every agent that has no setting of its own'),
  tool: z.string(),
  change: z.enum(['opens', 'closes', 'changes']).describe('A gate that opens lets the call run unseen'),
  before: gateAnswerSchema,
  after: gateAnswerSchema,
});

export type GateChange = z.infer<typeof gateChangeSchema>;

export function agentsOf({ agents }: Config): Agent[] {
  return agents.map(({ name, tools }) => ({ id: name, tools }));
}

/** A config adds and replaces, policies by their name. It removes nothing. */
export function withConfig(known: Governance, config: Config): Governance {
  const declared = new Map(config.policies.map((policy) => [policy.name, policy]));
  const policies = known.policies.map((stored): Policy => {
    const replacement = declared.get(stored.name);
    declared.delete(stored.name);
    return replacement ? { id: stored.id, ...replacement } : stored;
  });
  return {
    tools: new Map([...known.tools, ...config.tools.map((tool) => [tool.name, tool] as const)]),
    agents: new Map([...known.agents, ...agentsOf(config).map((agent) => [agent.id, agent] as const)]),
    policies: [...policies, ...[...declared.values()].map((policy) => ({ id: '', ...policy }))],
  };
}

function sameGate(a: GateAnswer, b: GateAnswer): boolean {
  return a.source === b.source && JSON.stringify(a.terms) === JSON.stringify(b.terms);
}

/** Every call that the gate would answer differently. Gates that open come first. */
export function gateChanges(before: Governance, after: Governance): GateChange[] {
  const registered = [...after.tools.keys()];
  const withOwnPolicy = new Set([
    OTHER_AGENT,
    ...[...before.policies, ...after.policies].flatMap((policy) => policy.agent_id ?? []),
  ]);

  function compare(agentId: string, tool: string): GateChange[] {
    const was = askGate(gateInput(before, agentId, tool));
    const now = askGate(gateInput(after, agentId, tool));
    if (sameGate(was, now)) return [];
    const change = now.source === null ? 'opens' : was.source === null ? 'closes' : 'changes';
    return [{ agent_id: agentId || null, tool, change, before: was, after: now }];
  }

  /** Whether the change for other agents would not tell this agent's. */
  const standsApart = (agentId: string, tool: string) =>
    agentId === OTHER_AGENT ||
    [before, after].some(
      (governance) =>
        !sameGate(
          askGate(gateInput(governance, agentId, tool)),
          askGate(gateInput(governance, OTHER_AGENT, tool)),
        ),
    );

  const changes = [...new Set([...after.agents.keys(), ...withOwnPolicy])].flatMap((agentId) => {
    const listed = [before, after].flatMap(({ agents }) => agents.get(agentId)?.tools ?? []);
    const unlisted = withOwnPolicy.has(agentId)
      ? registered.filter((name) => standsApart(agentId, name))
      : [];
    const names = new Set([...listed.flatMap((tool) => [tool.name, tool.tool_type]), ...unlisted]);
    return [...names].flatMap((name) => compare(agentId, name));
  });
  const order = gateChangeSchema.shape.change.options;
  return changes.sort((a, b) => order.indexOf(a.change) - order.indexOf(b.change));
}
