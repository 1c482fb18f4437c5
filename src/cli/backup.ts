import { Command } from 'commander';
import { dataOption, locationOf } from './data-option.ts';

export const backupCommand = new Command('backup')
  .description('Copy the SQLite database, even while it is in use, and print where to')
  .argument('[target]', 'a new file, or a folder (default: a dated file here)')
  .addOption(dataOption())
  .action(async (target: string | undefined, options: { data: string }) => {
    const { backUp } = await import('#server/backup.ts');
    const dated = `countersign-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.db`;
    console.log(backUp(locationOf(options), target ?? dated));
  });
