import { askGate, gateInput, NO_GOVERNANCE, type Governance } from '../governance.ts';
import type { CheckArguments } from '../schema/verdict.ts';
import { BUILT_IN_TOOLS } from '../tool.ts';
import { withConfig } from './effects.ts';
import { MAX_FINDINGS, quoted, type Finding, type Remark } from './finding.ts';
import { readShape, type Config } from './shape.ts';
import { readSource, type Source } from './source.ts';
import { findStrayKeys } from './stray-keys.ts';

export interface ParsedConfig {
  config: Config;
  source: Source;
}

export interface Findings {
  errors: Finding[];
  warnings: Finding[];
}

function located({ locate }: Source, remarks: Remark[]): Finding[] {
  const findings = remarks.slice(0, MAX_FINDINGS).map(locate);
  const distinct = new Map(findings.map((finding) => [finding.path + finding.message, finding]));
  return [...distinct.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}

/** The config in `text`, or what is wrong with how it is written. */
export function parseConfig(text: string): ParsedConfig | Finding[] {
  const source = readSource(text);
  if (Array.isArray(source)) return source;

  const { config, errors } = readShape(source.value ?? {});
  const remarks = [...findStrayKeys(source.value, source.isTemplate), ...errors];
  if (!config || remarks.length > 0) return located(source, remarks);
  if (config.agents.length + config.tools.length + config.policies.length === 0)
    return located(source, [{ path: [], message: 'The config has no "agents", "tools" or "policies".' }]);
  return { config, source };
}

/** Puts a config to the gate, together with what the tenant has. Without `known` it stands alone. */
export function checkConfig({ config, source }: ParsedConfig, known?: Governance): Findings {
  const governance = withConfig(known ?? NO_GOVERNANCE, config);
  const errors = [...nameClashes(config, known)];
  const warnings: Remark[] = [];
  const gated: Remark[] = [];
  const mandatory = new Map<string, string[]>();

  for (const [agentIndex, agent] of config.agents.entries()) {
    for (const [toolIndex, { name, tool_type }] of agent.tools.entries()) {
      const path = ['agents', agentIndex, 'tools', toolIndex];
      const input = gateInput(governance, agent.name, name);
      // An agent may register a tool when it starts, so an unknown one is judged by its settings alone.
      const tool = input.tool ?? {
        name: tool_type,
        hitl_requirement: 'never',
        source: 'native',
        read_only: false,
      };
      const { source: layer, ignored } = askGate({ ...input, tool });

      if (layer !== null) gated.push({ path, message: name });
      if (layer === 'mandatory') mandatory.set(agent.name, [...(mandatory.get(agent.name) ?? []), name]);
      if (input.tool) warnings.push(...ignored.map((why) => ({ path, message: `${name}: ${why}.` })));
      else if (known)
        warnings.push({
          path,
          message: `${tool_type} is not registered. Every call to it pauses until it is.`,
        });
    }
  }

  if (gated[0] && !config.persistent_state) {
    const names = [...new Set(gated.map(({ message }) => message))].join(', ');
    errors.push({
      path: gated[0].path,
      message: `Set "persistent_state: true" at the top level, so that a run can wait for approval of: ${names}.`,
    });
  }
  warnings.push(...triggerWarnings(config, mandatory));
  return { errors: located(source, errors), warnings: located(source, warnings) };
}

/** A schema that cannot be compiled still gates its tool, but its calls cannot be checked or edited. */
export async function schemaWarnings(
  { config, source }: ParsedConfig,
  check: CheckArguments,
  tools = config.tools,
): Promise<Finding[]> {
  const remarks: Remark[] = [];
  for (const tool of tools) {
    const verdict = await check(tool.input_schema, {});
    if (verdict.kind !== 'unchecked') continue;
    const path = ['tools', config.tools.indexOf(tool), 'input_schema'];
    remarks.push({ path, message: `Reviewers could not edit calls of ${tool.name}. ${verdict.reason}` });
  }
  return located(source, remarks);
}

function* nameClashes({ tools, policies }: Config, known = NO_GOVERNANCE): Generator<Remark> {
  for (const [index, { name }] of tools.entries()) {
    if (BUILT_IN_TOOLS.has(name))
      yield { path: ['tools', index], message: `${name} is built in and cannot be replaced.` };
  }
  const stored = Map.groupBy(known.policies, (policy) => policy.name);
  for (const [index, { name }] of policies.entries()) {
    if ((stored.get(name)?.length ?? 0) < 2) continue;
    const message = `Several stored policies are named ${quoted(name)}, so it is unclear which to replace. Rename them.`;
    yield { path: ['policies', index], message };
  }
}

/** A trigger that names no agent may start any of them. */
function* triggerWarnings({ triggers, agents }: Config, mandatory: Map<string, string[]>): Generator<Remark> {
  const names = new Set(agents.map(({ name }) => name));
  for (const [index, { type, agent }] of triggers.entries()) {
    const path = ['triggers', index];
    if (agent && !names.has(agent)) yield { path, message: `This config has no agent ${quoted(agent)}.` };
    for (const name of agent ? [agent] : mandatory.keys()) {
      const tools = mandatory.get(name)?.join(', ');
      if (tools)
        yield {
          path,
          message: `This ${type} trigger starts ${name} with nobody present, and its runs will wait for approval of the mandatory ${tools}.`,
        };
    }
  }
}
