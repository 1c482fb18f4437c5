// This file is small so that SQLite and the API start loading at once, side by side.
import type { FromWorker, Start, ToWorker } from './messages.ts';

const start = Promise.withResolvers<Start>();
const tell = (message: FromWorker) => postMessage(message);

const serving = Promise.all([
  import('./serve.ts'),
  import('./sqlite.ts').then(({ openSqlite }) => openSqlite()),
  start.promise,
]).then(([{ serve }, sqlite, settings]) => serve(sqlite, settings, tell));

serving.catch((error: unknown) =>
  tell({ kind: 'failed', reason: error instanceof Error ? error.message : String(error) }),
);

addEventListener('message', ({ data, ports: [port] }: MessageEvent<ToWorker>) => {
  if (data.kind === 'start') start.resolve(data);
  else if (port) void serving.then((answer) => answer(data, port));
});
