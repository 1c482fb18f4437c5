import { createReadStream } from 'node:fs';
import type { ConfigReport } from '#api/agents/config-report.ts';
import type { Findings } from '#core/config/check.ts';
import type { GateChange } from '#core/config/effects.ts';
import { configErrorsOf, decodeConfig } from '#core/config/file.ts';
import { describeTerms } from '#core/describe-terms.ts';
import type { GateAnswer } from '#core/governance.ts';
import { LIMITS } from '#core/limits.ts';
import { counted } from '#core/text/counted.ts';
import { revealInvisible } from '#core/text/invisible.ts';
import { messageOf } from '#core/text/message-of.ts';
import { Countersign } from '#sdk/client/client.ts';
import { readUpTo } from '../read-up-to.ts';

export interface ConfigOptions {
  strict?: boolean;
  json?: boolean;
  dryRun?: boolean;
}

const print = (line: string) => console.log(revealInvisible(line));

function readConfig(file: string): Promise<string> {
  return readUpTo(file === '-' ? process.stdin : createReadStream(file), LIMITS.configBytes).then(
    decodeConfig,
  );
}

function passes({ errors, warnings }: Findings, { strict }: ConfigOptions): boolean {
  return errors.length === 0 && !(strict && warnings.length > 0);
}

/** In the form that editors and CI systems turn into links. */
function printFindings(file: string, { errors, warnings }: Findings): void {
  for (const [kind, findings] of Object.entries({ error: errors, warning: warnings })) {
    for (const { line, column, message } of findings) print(`${file}:${line}:${column}: ${kind}: ${message}`);
  }
}

/** Resolves to whether all of them pass. */
export async function checkFiles(files: string[], options: ConfigOptions): Promise<boolean> {
  const { checkConfig, parseConfig, schemaWarnings } = await import('#core/config/check.ts');
  let allPass = true;
  for (const file of files) {
    const parsed = await readConfig(file).then(parseConfig, (error: unknown) => [
      { line: 1, column: 1, path: '', message: messageOf(error) },
    ]);
    const findings: Findings = Array.isArray(parsed) ? { errors: parsed, warnings: [] } : checkConfig(parsed);
    if (!Array.isArray(parsed) && parsed.config.tools.length > 0) {
      const { compileSchema } = await import('#core/schema/compile.ts');
      findings.warnings.push(
        ...(await schemaWarnings(parsed, async (schema, args) => compileSchema(schema)(args))),
      );
    }
    const ok = passes(findings, options);
    allPass &&= ok;
    if (options.json) {
      console.log(JSON.stringify({ file, ok, ...findings }));
      continue;
    }
    printFindings(file, findings);
    if (ok && !Array.isArray(parsed)) {
      const { agents, tools, policies } = parsed.config;
      const contents = [
        counted(agents.length, 'agent'),
        counted(tools.length, 'tool'),
        counted(policies.length, 'policy', 'policies'),
      ];
      print(`${file} is valid: ${contents.join(', ')}.`);
    }
  }
  return allPass;
}

/** Resolves to whether it was accepted. */
export async function applyFile(file: string, options: ConfigOptions): Promise<boolean> {
  const [text, { governance }] = [await readConfig(file), new Countersign()];
  const send = (dryRun?: boolean): Promise<Findings & Partial<ConfigReport>> =>
    governance.apply(text, { dryRun }).then(
      (report) => ({ errors: [], ...report }),
      (error: unknown) => ({ errors: configErrorsOf(error), warnings: [], applied: false }),
    );
  let result = await send(options.dryRun || options.strict);
  const ok = passes(result, options);
  if (ok && options.strict && !options.dryRun) result = await send();

  if (options.json) console.log(JSON.stringify({ file, ok, ...result }));
  else {
    const { changes = [], gates = [], applied } = result;
    printFindings(file, result);
    for (const { change, kind, name } of changes)
      print(`${change === 'created' ? 'create' : 'update'} ${kind} ${name}`);
    for (const gate of gates) print(describeGate(gate));
    if (!ok) print('Nothing was applied.');
    else if (changes.length === 0) print('Nothing to change.');
    else print(`${applied ? 'Applied' : 'Would apply'} ${counted(changes.length, 'change')}.`);
  }
  return ok && result.errors.length === 0;
}

function describeGate({ change, tool, agent_id, before, after }: GateChange): string {
  const describe = ({ source, terms }: GateAnswer) =>
    terms ? `${source} (${describeTerms(terms)}, ${terms.risk} risk)` : 'runs';
  return `gate ${change}: ${tool} for ${agent_id ?? 'other agents'}: ${describe(before)} -> ${describe(after)}`;
}
