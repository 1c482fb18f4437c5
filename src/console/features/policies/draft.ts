import { MINUTES_PER, splitSla, type SlaUnit } from '#core/describe-terms.ts';
import type { Policy } from '#core/policy.ts';
import { DEFAULT_TERMS } from '#core/terms.ts';
import type { Tool } from '#core/tool.ts';

export const SOURCE_LABELS: Record<Tool['source'], string> = {
  native: 'the agent’s own code',
  mcp: 'MCP servers',
  a2a: 'other agents (A2A)',
  connector: 'connectors',
};

export type PolicyFields = Omit<Policy, 'id'>;

/** A policy as its form holds it: all text, with `''` for none. */
export type Draft = Record<Exclude<keyof PolicyFields, 'enabled' | 'sla_minutes'> | 'sla', string> & {
  sla_unit: SlaUnit;
  enabled: boolean;
};

export function draftOf(policy: Partial<PolicyFields>): Draft {
  const { required_approvals, approver_role, on_timeout, sla_minutes } = { ...DEFAULT_TERMS, ...policy };
  const [sla, sla_unit] = splitSla(sla_minutes);
  return {
    name: policy.name ?? '',
    tool_pattern: policy.tool_pattern ?? '',
    agent_id: policy.agent_id ?? '',
    source: policy.source ?? '',
    min_risk: policy.min_risk ?? '',
    risk: policy.risk ?? '',
    escalate_to_role: policy.escalate_to_role ?? '',
    enabled: policy.enabled ?? true,
    required_approvals: String(required_approvals),
    approver_role,
    on_timeout,
    sla: String(sla),
    sla_unit,
  };
}

/** Unchecked: the backend says what is wrong with it. */
export function fieldsOf({ sla, sla_unit, required_approvals, enabled, ...texts }: Draft) {
  return {
    ...Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, text.trim() || null])),
    required_approvals: Number(required_approvals),
    // 1.1 hours would otherwise be 66.00000000000001 minutes.
    sla_minutes: Number((Number(sla) * MINUTES_PER[sla_unit]).toPrecision(15)),
    enabled,
  } as PolicyFields;
}

/** Only these are sent, so that what someone else has changed meanwhile stays. */
export function changedFields(before: Draft, after: Draft): Partial<PolicyFields> {
  const old: Record<string, unknown> = fieldsOf(before);
  return Object.fromEntries(Object.entries(fieldsOf(after)).filter(([key, value]) => value !== old[key]));
}
