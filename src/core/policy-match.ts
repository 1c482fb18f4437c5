import type { Policy } from './policy.ts';
import { DEFAULT_RISK, RISKS } from './risk.ts';
import type { Tool } from './tool.ts';

type ToolFacts = Pick<Tool, 'source' | 'source_slug' | 'risk' | 'name'>;

export interface PolicySubject {
  agentId: string;
  /** The name in the call, which an agent's config may map to another registered tool. */
  name: string;
  tool: ToolFacts | undefined;
}

function matchesPattern(pattern: string, name: string): boolean {
  if (pattern === '*') return true;
  return pattern.endsWith('.*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

function namesOf({ name, source, source_slug }: ToolFacts): string[] {
  if (!source_slug) return [name];
  const qualified = `${source_slug}.${name}`;
  // The second of two MCP servers with a tool of one name registers it with the slug in front.
  if (source === 'mcp' && name.startsWith(`${source_slug}.`))
    return [name, qualified, name.slice(source_slug.length + 1)];
  return source === 'a2a' || source === 'connector'
    ? [name, qualified, `${source}:${qualified}`]
    : [name, qualified];
}

/** Whether a policy is about this tool, whoever calls it and whether or not it is enabled. */
export function matchesTool(
  { tool_pattern, source, min_risk }: Omit<Policy, 'id'>,
  { name, tool }: Omit<PolicySubject, 'agentId'>,
): boolean {
  // Most tools have no second name, and this runs for every policy.
  const aliases = tool && (tool.source_slug || tool.name !== name) ? namesOf(tool) : undefined;
  return (
    (matchesPattern(tool_pattern, name) ||
      aliases?.some((alias) => matchesPattern(tool_pattern, alias)) === true) &&
    (!source || source === (tool?.source ?? 'native')) &&
    (!min_risk || RISKS.indexOf(tool?.risk ?? DEFAULT_RISK) >= RISKS.indexOf(min_risk))
  );
}

export function policyMatches(policy: Omit<Policy, 'id'>, subject: PolicySubject): boolean {
  return (
    policy.enabled &&
    (!policy.agent_id || policy.agent_id === subject.agentId) &&
    matchesTool(policy, subject)
  );
}
