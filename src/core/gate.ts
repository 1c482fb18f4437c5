import type { HitlConfig } from './agent.ts';
import { policyMatches, type PolicySubject } from './policy-match.ts';
import type { Policy } from './policy.ts';
import { mergeTerms, type Terms } from './terms.ts';
import type { Tool } from './tool.ts';

export const GATE_SOURCES = ['mandatory', 'policy', 'tool_default', 'instance'] as const;
export type GateSource = (typeof GATE_SOURCES)[number];

export interface GateInput extends PolicySubject {
  /** Absent when nobody registered it. */
  tool: Omit<Tool, 'input_schema'> | undefined;
  config: HitlConfig;
  policies: readonly Policy[];
  requireApproval?: boolean;
}

export interface Pause {
  source: GateSource;
  /** Why, in words for the reviewer. */
  reason: string;
  policies: Policy[];
  terms: Terms;
}

/** Whether a call pauses. `null` means that it runs. */
export function gate(input: GateInput): Pause | null {
  const { tool, config } = input;
  const policies = input.policies.filter((policy) => policyMatches(policy, input));
  const pause = (source: GateSource, reason: string): Pause => ({
    source,
    reason,
    policies,
    terms: mergeTerms(policies, { risk: tool?.risk, on_timeout: config.on_timeout }),
  });

  if (tool?.hitl_requirement === 'mandatory') return pause('mandatory', 'This tool always needs approval');

  if (policies.length > 0) return pause('policy', describePolicies(policies));
  if (config.mandate_human_approval) return pause('policy', "The agent's config mandates approval");
  if (!tool) return pause('policy', 'Nobody has registered this tool');
  if (tool.source === 'mcp' && !tool.read_only) return pause('policy', 'This MCP tool is not read-only');

  if (tool.hitl_requirement === 'default_on' && !config.disable_human_approval) {
    return pause('tool_default', 'This tool needs approval by default');
  }

  if (config.requires_human_approval) return pause('instance', "The agent's config asks for approval");
  if (input.requireApproval) return pause('instance', 'The agent asked for approval of this call');

  return null;
}

export function grantsApply(source: GateSource): boolean {
  return source === 'tool_default' || source === 'instance';
}

function describePolicies(policies: Policy[]): string {
  const names = policies.map(({ name }) => `“${name}”`).join(', ');
  return policies.length === 1 ? `Policy ${names} applies` : `Policies ${names} apply`;
}
