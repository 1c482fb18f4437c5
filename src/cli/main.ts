import { Command } from 'commander';
import manifest from '#package.json' with { type: 'json' };
import { backupCommand } from './backup.ts';
import { keysCommand } from './keys.ts';
import { demoCommand, serveCommand } from './serve.ts';
import { usersCommand } from './users.ts';

// Each command imports its work inside its action, so that start-up pays only for the one that runs.
const program = new Command('countersign')
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions();

program.addCommand(serveCommand);
program.addCommand(demoCommand);
program.addCommand(keysCommand);
program.addCommand(usersCommand);
program.addCommand(backupCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
