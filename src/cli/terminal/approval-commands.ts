import { CountersignError } from '#core/answer.ts';
import type { Approval, BulkRequest, DecisionRequest } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import { parseJson } from '#core/json/parse.ts';
import { isObject, type JsonObject } from '#core/json/value.ts';
import { keyArguments } from '#core/schema/key-arguments.ts';
import { escapeInvisible, oneLine, revealInvisible } from '#core/text/invisible.ts';
import { messageOf } from '#core/text/message-of.ts';
import type { ApprovalQuery } from '#sdk/client/approvals.ts';
import { Countersign } from '#sdk/client/client.ts';
import { assign } from './assign.ts';
import { cardOf, statusText, timeLeft } from './card.ts';

interface Output {
  json?: boolean;
}

export interface DecisionOptions extends Output, Pick<DecisionRequest, 'feedback' | 'scope' | 'revision'> {
  set?: string[];
  args?: string;
}

/** With `--json`, a refusal is printed as JSON too. */
async function print<T>({ json }: Output, answer: Promise<T>, asText: (answer: T) => string): Promise<void> {
  const asJson = (value: unknown) => escapeInvisible(JSON.stringify(value, null, 2));
  try {
    console.log((json ? asJson : asText)(await answer));
  } catch (error) {
    if (!json || !(error instanceof CountersignError))
      throw new Error(revealInvisible(messageOf(error)), { cause: error });
    console.log(asJson(error.problem ?? { code: error.code, detail: error.message }));
    process.exitCode = 1;
  }
}

function rowOf(approval: Approval): string[] {
  const { id, status, risk, agent_id, tool, requested_action } = approval;
  const gist = keyArguments(requested_action.schema, currentArgs(approval), 3);
  return [
    id,
    status === 'pending' ? `${timeLeft(approval)} left` : status,
    risk,
    oneLine(agent_id, 30),
    oneLine(tool, 40),
    gist.map(({ label, text }) => `${label}: ${text}`).join(', '),
  ];
}

function tableOf(rows: string[][]): string {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export function list(query: ApprovalQuery, output: Output): Promise<void> {
  return print(output, new Countersign().approvals.list(query), ({ items, total, next_cursor }) => {
    if (items.length === 0)
      return `There are no ${query.status ? `${query.status} ` : ''}approvals that match.`;
    const table = tableOf([['ID', 'STATUS', 'RISK', 'AGENT', 'TOOL', 'ARGUMENTS'], ...items.map(rowOf)]);
    return next_cursor ? `${table}\n\n${items.length} of ${total}. For more: --cursor ${next_cursor}` : table;
  });
}

export function show(id: string, output: Output): Promise<void> {
  return print(output, new Countersign().approvals.get(id), (approval) => cardOf(approval, process.stdout));
}

function readArguments(text: string): JsonObject {
  try {
    const args = parseJson(text.trim());
    if (isObject(args)) return args;
  } catch (error) {
    throw new Error(`--args cannot be read as JSON. ${messageOf(error)}.`, { cause: error });
  }
  throw new Error('--args must be a JSON object.');
}

async function decideOne(
  action: BulkRequest['action'],
  id: string,
  options: DecisionOptions,
): Promise<Approval> {
  const { approvals } = new Countersign();
  const { feedback, scope, revision, set = [], args } = options;
  if (args === undefined && set.length === 0)
    return approvals.decide(id, { action, feedback, scope, revision });
  const base = args === undefined ? currentArgs(await approvals.get(id)) : readArguments(args);
  const edited_args = set.reduce((edited, change) => assign(edited, change), base);
  return approvals.decide(id, { action: 'edit', edited_args, feedback, scope, revision });
}

export async function decide(
  action: BulkRequest['action'],
  ids: string[],
  options: DecisionOptions,
): Promise<void> {
  const [id, second] = ids;
  if (id !== undefined && second === undefined)
    return print(
      options,
      decideOne(action, id, options),
      (decided) => `${decided.id}  ${statusText(decided)}`,
    );

  const { feedback, scope, revision, set, args } = options;
  if ([scope, revision, set, args].some((given) => given !== undefined))
    throw new Error('--set, --args, --scope and --revision are for one approval at a time.');
  const answer = new Countersign().approvals.bulkDecide({ ids, action, feedback }).then((bulk) => {
    if (bulk.results.some(({ ok }) => !ok)) process.exitCode = 1;
    return bulk;
  });
  const done = { approve: 'approved', reject: 'rejected', respond: 'responded' }[action];
  return print(options, answer, ({ results }) =>
    results
      .map(
        (one) => `${one.id}  ${one.ok ? (one.terminal ? done : 'pending, with your approval') : one.detail}`,
      )
      .map(revealInvisible)
      .join('\n'),
  );
}
