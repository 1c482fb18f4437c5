import { Command, InvalidArgumentError, Option } from 'commander';
import type { Anchor } from '#api/audit/verify.ts';
import { dataOption, locationOf } from './data-option.ts';
import type { ConfigOptions } from './governance/configs.ts';

const configs = () => import('./governance/configs.ts');

function configCommand(name: string): Command {
  return new Command(name)
    .option('--strict', 'count warnings as errors')
    .option('--json', 'print the result as JSON, one line a file');
}

export const checkCommand = configCommand('check')
  .description('Check configs of agents, tools and policies, without a server. Exits with 1 on an error')
  .argument('<file...>', 'YAML or JSON; - for standard input')
  .action(async (files: string[], options: ConfigOptions) => {
    if (!(await (await configs()).checkFiles(files, options))) process.exitCode = 1;
  });

export const applyCommand = configCommand('apply')
  .description('Apply a config to the server at COUNTERSIGN_URL: all of it, or none')
  .argument('<file>', 'YAML or JSON; - for standard input')
  .option('--dry-run', 'only say what would change')
  .action(async (file: string, options: ConfigOptions) => {
    if (!(await (await configs()).applyFile(file, options))) process.exitCode = 1;
  });

function addAnchor(text: string, earlier: Anchor[] = []): Anchor[] {
  const [, seq, hash] = /^([1-9]\d*):([\da-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash) throw new InvalidArgumentError("An anchor is an entry's number, a colon and its hash.");
  return [...earlier, { seq: Number(seq), hash }];
}

export const auditCommand = new Command('audit').description('Work with the audit log');

auditCommand
  .command('verify')
  .summary('Find entries that were changed or removed')
  .description(
    'Find entries that were changed or removed, and exit with 1 if there are any. It reads the file if one is ' +
      'named, else the database if one is named, else the server at COUNTERSIGN_URL if that is set.',
  )
  .argument('[file]', 'an unfiltered export in JSON Lines')
  .addOption(dataOption())
  .option('--tenant <id>', 'in a database, only this tenant')
  .addOption(
    new Option('--anchor <seq:hash>', 'an entry noted earlier; may be repeated').argParser(addAnchor),
  )
  .action(
    async (
      file: string | undefined,
      options: { data: string; tenant?: string; anchor?: Anchor[] },
      command: Command,
    ) => {
      const verify = await import('./governance/verify.ts');
      const [location, anchors] = [locationOf(options), options.anchor ?? []];
      const namesDatabase =
        location.databaseUrl || options.tenant || command.getOptionValueSource('data') !== 'default';
      const logs = file
        ? [await verify.verifyFile(file, anchors)]
        : namesDatabase || !process.env.COUNTERSIGN_URL
          ? await verify.verifyDatabase(location, options.tenant, anchors)
          : [await verify.verifyServer(anchors)];
      if (!verify.printVerdicts(logs)) process.exitCode = 1;
    },
  );
