import { Option } from 'commander';
import { locationOf } from './data-option.ts';

export function roleOption(roles: readonly string[]): Option {
  return new Option('--role <role>', 'the role').choices(roles).makeOptionMandatory();
}

export function tenantOption(): Option {
  return new Option('--tenant <id>', 'the tenant, which is created if it is new').default('default');
}

export async function accessIn(options: { data: string }) {
  return (await import('#server/access/commands.ts')).accessCommands(locationOf(options), console.error);
}

/** One a line, separated by tabs. */
export function printRows(rows: object[]): void {
  for (const row of rows) console.log(Object.values(row).join('\t'));
}
