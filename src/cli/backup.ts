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

export const moveCommand = new Command('move-to-postgres')
  .description("Move a stopped server's SQLite data into the empty database at DATABASE_URL")
  .addOption(dataOption('the folder of the SQLite database'))
  .action(async (options: { data: string }) => {
    const kept = await (await import('#server/move-to-postgres.ts')).moveToPostgres(locationOf(options));
    console.log(`Moved. Start the server with the same DATABASE_URL. The old file is now ${kept}.`);
  });
