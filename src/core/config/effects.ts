import * as z from 'zod';
import type { Agent } from '../agent.ts';
import type { GateInput } from '../gate.ts';
import { askGate, gateAnswerSchema, gateInput, OTHER_AGENT, type Governance } from '../governance.ts';
import { matchesTool, policyMatches } from '../policy-match.ts';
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

/**
 * `gateInput` with only the policies that match. Those of a tool are looked for once, whatever the number of
 * agents, since every agent times every tool times every policy would take minutes in a large tenant.
 */
function narrowedInputs(governance: Governance): (agentId: string, name: string) => GateInput {
  const forAnyAgent = new Map<string, Policy[]>();
  return (agentId, name) => {
    const input = gateInput(governance, agentId, name);
    const key = `${name}\n${input.tool?.name ?? ''}`;
    const candidates =
      forAnyAgent.get(key) ?? governance.policies.filter((policy) => matchesTool(policy, input));
    forAnyAgent.set(key, candidates);
    return { ...input, policies: candidates.filter((policy) => policyMatches(policy, input)) };
  };
}

/** Every call that the gate would answer differently. Gates that open come first. */
export function gateChanges(before: Governance, after: Governance): GateChange[] {
  const [inputBefore, inputAfter] = [narrowedInputs(before), narrowedInputs(after)];
  const policies = [...new Set([...before.policies, ...after.policies])];
  // A policy may name a tool that nobody has registered.
  const named = policies.map(({ tool_pattern }) => tool_pattern).filter((pattern) => !pattern.endsWith('*'));
  const known = [...new Set([...after.tools.keys(), ...named])];
  const ownPolicies = Map.groupBy(policies, (policy) => policy.agent_id ?? OTHER_AGENT);

  function compare(agentId: string, tool: string): GateChange[] {
    const was = askGate(inputBefore(agentId, tool));
    const now = askGate(inputAfter(agentId, tool));
    if (was.source === now.source && JSON.stringify(was.terms) === JSON.stringify(now.terms)) return [];
    const change = now.source === null ? 'opens' : was.source === null ? 'closes' : 'changes';
    return [{ agent_id: agentId || null, tool, change, before: was, after: now }];
  }

  /** For any other tool, the agent is one of the "other agents". */
  function toolsOf(agentId: string): Set<string> {
    if (agentId === OTHER_AGENT) return new Set(known);
    const listed = [before, after].flatMap(({ agents }) => agents.get(agentId)?.tools ?? []);
    const governed = (ownPolicies.get(agentId) ?? []).flatMap((policy) =>
      known.filter((name) =>
        [before, after].some(({ tools }) => matchesTool(policy, { name, tool: tools.get(name) })),
      ),
    );
    return new Set([...listed.flatMap((tool) => [tool.name, tool.tool_type]), ...governed]);
  }

  const agentIds = new Set([...after.agents.keys(), ...ownPolicies.keys(), OTHER_AGENT]);
  const changes = [...agentIds].flatMap((agentId) =>
    [...toolsOf(agentId)].flatMap((name) => compare(agentId, name)),
  );
  const order = gateChangeSchema.shape.change.options;
  return changes.sort((a, b) => order.indexOf(a.change) - order.indexOf(b.change));
}
