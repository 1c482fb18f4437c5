import { Command, Option } from 'commander';
import { ROLES, type Role } from '#core/roles.ts';
import { dataOption, locationOf } from './data-option.ts';

export const keysCommand = new Command('keys').description("Manage API keys in the server's database");

keysCommand
  .command('create')
  .description('Create an API key and print it')
  .addOption(new Option('--role <role>', 'what the key may do').choices(ROLES).makeOptionMandatory())
  .option('--name <name>', 'what the audit log calls it')
  .option('--tenant <id>', 'its tenant, which is created if it is new', 'default')
  .addOption(dataOption())
  .action(async (options: { role: Role; name?: string; tenant: string; data: string }) => {
    const { withBackend } = await import('#server/storage.ts');
    const { operatorOf } = await import('#server/access/operator.ts');
    const { createKey } = await import('#server/access/keys.ts');
    const { role, name = `${role} key`, tenant } = options;
    const { key } = await withBackend(locationOf(options), (backend) =>
      backend.write(async (tx) => createKey(tx, await operatorOf(tx, tenant), { name, role })),
    );
    console.log(key);
  });
