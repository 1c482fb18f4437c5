import { Command } from 'commander';
import manifest from '#package.json' with { type: 'json' };
import { messageOf } from '#core/text/message-of.ts';
import { approvalsCommand, reviewCommand } from './approvals.ts';
import { backupCommand, moveCommand } from './backup.ts';
import { applyCommand, auditCommand, checkCommand } from './governance.ts';
import { hookCommand } from './hook.ts';
import { keysCommand } from './keys.ts';
import { mcpCommand } from './mcp.ts';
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
program.addCommand(moveCommand);
program.addCommand(mcpCommand);
program.addCommand(hookCommand);
program.addCommand(approvalsCommand);
program.addCommand(reviewCommand);
program.addCommand(checkCommand);
program.addCommand(applyCommand);
program.addCommand(auditCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${messageOf(error)}`);
}
