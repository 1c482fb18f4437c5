import { Command, InvalidArgumentError, Option } from 'commander';
import { RISKS } from '#core/risk.ts';
import type { ApprovalQuery } from '#sdk/client/approvals.ts';
import type { DecisionOptions } from './terminal/approval-commands.ts';

type Filters = Pick<ApprovalQuery, 'tool' | 'risk'> & { agent?: string; run?: string; search?: string };
type Paging = Pick<ApprovalQuery, 'limit' | 'cursor'> & {
  status: ApprovalQuery['status'] | 'all';
  json?: boolean;
};

const commands = () => import('./terminal/approval-commands.ts');

function readCount(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

function withFilters(command: Command): Command {
  return command
    .option('--agent <name>', "only this agent's")
    .option('--tool <name>', 'only calls of this tool')
    .addOption(new Option('--risk <risk>', 'only this risk').choices(RISKS))
    .option('--run <id>', "only this run's")
    .option('--search <words>', 'only those with these words in the tool, the agent or an argument');
}

function queryOf({ agent, run, search, tool, risk }: Filters): ApprovalQuery {
  return { agent_id: agent, run_id: run, q: search, tool, risk };
}

export const approvalsCommand = new Command('approvals').description('List, read and decide approvals');

withFilters(approvalsCommand.command('list'))
  .description('List approvals, the most urgent first')
  .option(
    '--status <status>',
    'pending, approved, rejected, responded, expired, cancelled, decided or all',
    'pending',
  )
  .option('--limit <count>', 'how many, up to 200', readCount)
  .option('--cursor <cursor>', 'where the page before ended')
  .action(async ({ status, limit, cursor, json, ...filters }: Filters & Paging) => {
    const query = { ...queryOf(filters), status: status === 'all' ? undefined : status, limit, cursor };
    await (await commands()).list(query, { json });
  });

approvalsCommand
  .command('show')
  .description('Show an approval with all its arguments')
  .argument('<id>')
  .action(async (id: string, output: { json?: boolean }) => (await commands()).show(id, output));

function decisionCommand(action: 'approve' | 'reject' | 'respond', description: string): Command {
  return approvalsCommand
    .command(action)
    .description(description)
    .argument('<ids...>')
    .addOption(new Option('-m, --feedback <text>', 'for the model').makeOptionMandatory(action === 'respond'))
    .action(async (ids: string[], options: DecisionOptions) =>
      (await commands()).decide(action, ids, options),
    );
}

decisionCommand('approve', 'Approve, as proposed or with an edit')
  .option('--set <name=value>', 'change an argument; may be repeated', (change, earlier?: string[]) => [
    ...(earlier ?? []),
    change,
  ])
  .option('--args <json>', 'replace all the arguments')
  .option('--revision <number>', 'the revision that you have read; needed once someone has edited', readCount)
  .addOption(new Option('--scope <scope>', 'also cover later calls').choices(['session', 'always']));
decisionCommand('reject', 'Decline, so that the tool is skipped');
decisionCommand('respond', 'Skip the tool and give the model guidance');

for (const command of approvalsCommand.commands) command.option('--json', "print the API's answer");

export const reviewCommand = withFilters(new Command('review'))
  .description('Decide the waiting approvals one by one')
  .option('--watch', 'wait for more when none is left')
  .action(async (options: Filters & { watch?: boolean }) =>
    (await import('./terminal/review-queue.ts')).reviewQueue(queryOf(options), options),
  );
