import * as z from 'zod';
import { toolUse, type Agent, type HitlConfig } from './agent.ts';
import { gate, GATE_SOURCES, type GateInput, type GateSource } from './gate.ts';
import { policyInputSchema, type Policy } from './policy.ts';
import { RISKS } from './risk.ts';
import { builtInTool, type Tool } from './tool.ts';

/** Everything that the gate reads, for one tenant. */
export interface Governance {
  tools: ReadonlyMap<string, NonNullable<GateInput['tool']>>;
  agents: ReadonlyMap<string, Agent>;
  policies: readonly Policy[];
}

export const NO_GOVERNANCE: Governance = { tools: new Map(), agents: new Map(), policies: [] };

/** Stands for an agent that has no config and no policy of its own. No real id is empty. */
export const OTHER_AGENT = '';

export const gateAnswerSchema = z
  .object({
    source: z.enum(GATE_SOURCES).nullable().describe('The layer that pauses the call; null if it runs'),
    reason: z.string(),
    terms: policyInputSchema
      .pick({
        required_approvals: true,
        approver_role: true,
        sla_minutes: true,
        escalate_to_role: true,
        on_timeout: true,
      })
      .extend({ risk: z.enum(RISKS) })
      .nullable(),
    ignored: z.array(z.string()).describe("The agent's settings that have no effect here, and why"),
  })
  .meta({ id: 'GateAnswer' });

export type GateAnswer = z.infer<typeof gateAnswerSchema>;

export function gateInput({ tools, agents, policies }: Governance, agentId: string, name: string): GateInput {
  const { toolType, config } = toolUse(agents.get(agentId), name);
  const tool = builtInTool(name, toolType) ?? tools.get(toolType);
  return { agentId, name, tool, config, policies };
}

/** What the gate says to a call, with the settings that it passed over. */
export function askGate(input: GateInput): GateAnswer {
  const pause = gate(input);
  const source = pause?.source ?? null;
  const optedOut = input.tool?.hitl_requirement === 'default_on';
  return {
    source,
    reason: pause?.reason ?? (optedOut ? "The agent's config opts out" : 'Nothing asks for approval'),
    terms: pause?.terms ?? null,
    ignored: ignoredSettings(input.config, input.tool, source),
  };
}

function ignoredSettings(config: HitlConfig, tool: GateInput['tool'], source: GateSource | null): string[] {
  const ignored: string[] = [];
  const overruled = config.disable_human_approval && whyNoOptOut(config, tool, source);
  if (overruled) ignored.push(`opt-out ignored: ${overruled}`);
  if (source !== null) return ignored;
  const unused = (['confirmation_prompt', 'on_timeout'] as const).filter((key) => config[key] !== undefined);
  return [...ignored, ...unused.map((key) => `${key} ignored: the call does not pause`)];
}

function whyNoOptOut(
  config: HitlConfig,
  tool: Pick<Tool, 'hitl_requirement' | 'source' | 'read_only'> | undefined,
  source: GateSource | null,
): string | undefined {
  if (source === 'mandatory') return 'the tool is mandatory';
  if (source === 'instance') return 'the config also asks for approval';
  if (config.mandate_human_approval) return 'the config also mandates approval';
  if (!tool) return 'the tool is not registered';
  if (source !== 'policy')
    return tool.hitl_requirement === 'never' ? 'the tool has no default gate' : undefined;
  return tool.source === 'mcp' && !tool.read_only ? 'the MCP tool is not read-only' : 'a policy applies';
}
