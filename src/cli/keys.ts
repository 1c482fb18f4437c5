import { Command } from 'commander';
import { ROLES, type Role } from '#core/roles.ts';
import { accessIn, printRows, roleOption, tenantOption } from './access.ts';
import { dataOption } from './data-option.ts';

export const keysCommand = new Command('keys').description("Manage API keys in the server's database");

keysCommand
  .command('create')
  .description('Create an API key and print it')
  .addOption(roleOption(ROLES))
  .option('--name <name>', 'what the audit log calls it')
  .addOption(tenantOption())
  .action(async (options: { role: Role; name?: string; tenant: string; data: string }) =>
    console.log(await (await accessIn(options)).createKey(options.tenant, options.role, options.name)),
  );

keysCommand
  .command('list')
  .description('Print the id, tenant, role, first characters and name of each key in force')
  .action(async (options: { data: string }) => printRows(await (await accessIn(options)).listKeys()));

keysCommand
  .command('revoke')
  .description('Revoke a key, and the keys and invitations made with it')
  .argument('<key>', 'its id, or the key itself')
  .action(async (key: string, options: { data: string }) => {
    const { id, name } = await (await accessIn(options)).revokeKey(key.trim());
    console.log(`Revoked ${id} (${name}).`);
  });

for (const command of keysCommand.commands) command.addOption(dataOption());
