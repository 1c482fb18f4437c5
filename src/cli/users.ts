import { createInterface } from 'node:readline/promises';
import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { RANKS, type Rank } from '#core/roles.ts';
import { accessIn, printRows, roleOption, tenantOption } from './access.ts';
import { dataOption } from './data-option.ts';

interface Named {
  email: string;
  data: string;
}

/** The first line of standard input. Typed at a terminal, it is not echoed. */
async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).split(/\r?\n/, 1).join('');
  const terminal = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write('Password: ');
  return terminal.question('').finally(() => {
    terminal.close();
    process.stderr.write('\n');
  });
}

export const usersCommand = new Command('users').description("Manage members in the server's database");

const onMember = (name: string, description: string) =>
  usersCommand
    .command(name)
    .description(description)
    .requiredOption('--email <address>', 'their email address');

onMember('add', 'Add a member, with the password on standard input')
  .addOption(roleOption(RANKS))
  .option('--name <name>', 'what others see (default: the email address)')
  .option('--no-password', 'for someone who signs in through the identity provider')
  .addOption(tenantOption())
  .action(async (options: Named & { role: Rank; name?: string; tenant: string; password: boolean }) => {
    const password = options.password ? await readPassword() : undefined;
    const { email, role } = await (await accessIn(options)).addMember(options, password);
    console.log(`Added ${email} as ${role}.`);
  });

onMember('set-role', "Change a member's role. Keys that they made fall with it")
  .addOption(roleOption(RANKS))
  .action(async (options: Named & { role: Rank }) => {
    const { email, role } = await (await accessIn(options)).changeMember(options.email, options.role);
    console.log(`${email} is now ${role}.`);
  });

onMember('set-password', "Replace a member's password with standard input, and end their sessions").action(
  async (options: Named) => {
    await (await accessIn(options)).setPassword(options.email, await readPassword());
    console.log('The password is set.');
  },
);

onMember('remove', 'Remove a member, with their sessions, keys and invitations').action(
  async (options: Named) => {
    const { email } = await (await accessIn(options)).changeMember(options.email, null);
    console.log(`Removed ${email}.`);
  },
);

usersCommand
  .command('list')
  .description('Print the email, tenant, role and name of each member')
  .action(async (options: { data: string }) => printRows(await (await accessIn(options)).listMembers()));

for (const command of usersCommand.commands) command.addOption(dataOption());
