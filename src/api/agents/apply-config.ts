import { checkConfig, parseConfig, schemaWarnings, type ParsedConfig } from '#core/config/check.ts';
import { agentsOf, gateChanges, withConfig } from '#core/config/effects.ts';
import type { Finding } from '#core/config/finding.ts';
import { parseJson } from '#core/json/parse.ts';
import { sameJson } from '#core/json/value.ts';
import type { Principal } from '#core/principal.ts';
import type { Backend } from '../backend.ts';
import { putDocument } from '../db/documents.ts';
import type { Db } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { savePolicy } from '../policies/policies.ts';
import { refuse } from '../refused.ts';
import { registerTool } from '../tools/register.ts';
import type { ConfigReport } from './config-report.ts';
import { loadGovernance } from './stored-governance.ts';

const ERRORS_IN_DETAIL = 5;
/** Each takes some milliseconds of the checker that real calls wait for. */
const SCHEMAS_COMPILED = 100;

type Step = ConfigReport['changes'][number] & { write(tx: Transaction): Promise<unknown> };

/** Applies all of a config or none of it. What is stored already in the same form is left alone. */
export async function applyConfig(
  backend: Backend,
  principal: Principal,
  text: string,
  dryRun: boolean,
): Promise<ConfigReport> {
  const parsed = parseConfig(text);
  if (Array.isArray(parsed)) return refuseConfig(parsed);
  const report = dryRun
    ? (await plan(backend.db, principal, parsed)).report
    : await backend.write(async (tx) => {
        const planned = await plan(tx.db, principal, parsed);
        for (const step of planned.steps) await step.write(tx);
        return { ...planned.report, applied: true };
      });

  const changed = new Set(report.changes.flatMap(({ kind, name }) => (kind === 'tool' ? name : [])));
  const tools = parsed.config.tools.filter(({ name }) => changed.has(name)).slice(0, SCHEMAS_COMPILED);
  report.warnings.push(...(await schemaWarnings(parsed, backend.checkArguments, tools)));
  return report;
}

function refuseConfig(errors: Finding[]): never {
  const lines = errors.slice(0, ERRORS_IN_DETAIL).map(({ line, message }) => `Line ${line}: ${message}`);
  return refuse('INVALID_CONFIG', lines.join(' '), { errors });
}

async function plan(db: Db, principal: Principal, parsed: ParsedConfig) {
  const { config } = parsed;
  const { tenant_id } = principal;
  const known = await loadGovernance(db, tenant_id);
  const { errors, warnings } = checkConfig(parsed, known);
  if (errors.length > 0) refuseConfig(errors);

  const steps: Step[] = [];
  const asStored = (record: object) => parseJson(JSON.stringify(record));
  function step(
    kind: Step['kind'],
    name: string,
    before: object | undefined,
    after: object,
    write: Step['write'],
  ) {
    if (before && sameJson(asStored(before), asStored(after))) return;
    steps.push({ kind, name, change: before ? 'updated' : 'created', write });
  }

  for (const tool of config.tools) {
    step('tool', tool.name, known.tools.get(tool.name), tool, (tx) => registerTool(tx, principal, tool));
  }
  for (const fields of config.policies) {
    const before = known.policies.find(({ name }) => name === fields.name);
    const policy = { id: before?.id ?? newId('pol'), ...fields };
    step('policy', policy.name, before, policy, (tx) => savePolicy(tx, principal, policy, before));
  }
  const agents = agentsOf(config);
  for (const agent of agents) {
    const before = known.agents.get(agent.id);
    step('agent', agent.id, before, agent, async (tx) => {
      await putDocument(tx.db, 'agents', tenant_id, agent.id, agent);
      emit(tx, tenant_id, {
        action: before ? 'agent.updated' : 'agent.created',
        by: principal,
        data: { agent, before },
      });
    });
  }

  const changes = steps.map(({ kind, name, change }) => ({ kind, name, change }));
  const gates = gateChanges(known, withConfig(known, config));
  return { steps, report: { applied: false, agents, warnings, changes, gates } };
}
