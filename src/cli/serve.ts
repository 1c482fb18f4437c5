import { Command } from 'commander';
import { dataOption, locationOf } from './data-option.ts';

export const serveCommand = new Command('serve')
  .description('Serve the console and the API')
  .option('--port <number>', 'the port; 0 takes a free one', Number, 4100)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .addOption(dataOption())
  .action(async (options: { port: number; host: string; data: string }) => {
    const { startServer } = await import('#server/server.ts');
    const server = await startServer({ ...options, ...locationOf(options) });
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
    console.log(`Countersign is listening on ${server.url}`);
  });
