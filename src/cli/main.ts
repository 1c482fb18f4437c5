import { Command } from 'commander';
import manifest from '#package.json' with { type: 'json' };
import { keysCommand } from './keys.ts';
import { serveCommand } from './serve.ts';

// Each command imports its work inside its action, so that start-up pays only for the one that runs.
const program = new Command('countersign')
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions();

program.addCommand(serveCommand);
program.addCommand(keysCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
