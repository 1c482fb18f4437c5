import { Command, InvalidArgumentError, Option } from 'commander';
import type { Address } from '#server/http/listen.ts';
import { dataOption, locationOf } from './data-option.ts';

function parsePort(text: string): number {
  if (!/^\s*\d+\s*$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

function parseHost(text: string): string {
  // Node would take an empty host, as from an unset variable, for every interface.
  if (!text.trim()) throw new InvalidArgumentError('It is empty.');
  return text.trim();
}

function listeningCommand(name: string, port: number): Command {
  return new Command(name)
    .addOption(
      new Option('--port <number>', 'the port; 0 takes a free one')
        .env('COUNTERSIGN_PORT')
        .argParser(parsePort)
        .default(port),
    )
    .addOption(
      new Option('--host <address>', 'the address to listen on')
        .env('COUNTERSIGN_HOST')
        .argParser(parseHost)
        .default('127.0.0.1'),
    );
}

/** A second signal ends the process at once. */
function closeOnSignal(server: { close(): Promise<void> }): void {
  function close() {
    process.off('SIGINT', close).off('SIGTERM', close);
    void server.close().then(() => process.exit());
  }
  process.on('SIGINT', close).on('SIGTERM', close);
}

export const serveCommand = listeningCommand('serve', 4100)
  .description('Serve the console and the API')
  .addOption(dataOption())
  .action(async (options: Address & { data: string }) => {
    const settings = (await import('#server/settings.ts')).readSettings(process.env);
    const server = await (
      await import('#server/server.ts')
    ).startServer(options, locationOf(options), settings);
    closeOnSignal(server);
    (await import('#server/memory.ts')).keepHeapSmall();
    const setUp = server.setUpLink
      ? `\nCreate the owner with this link, which works once:\n${server.setUpLink}`
      : '';
    console.log(`Countersign is listening on ${server.url}${setUp}`);
  });

export const demoCommand = listeningCommand('demo', 4101)
  .description('Serve the demo, whose backend and made-up data live in the browser')
  .action(async (address: Address) => {
    const demo = await (await import('#server/demo.ts')).startDemo(address);
    closeOnSignal(demo);
    console.log(`The Countersign demo is listening on ${demo.url}`);
  });
