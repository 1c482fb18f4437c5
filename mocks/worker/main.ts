// The API is a file of its own, so that it loads while SQLite compiles and opens its files.
import { messageOf } from '#core/text/message-of.ts';
import type { FromWorker, Start, ToWorker } from './messages.ts';
import { openSqlite } from './sqlite.ts';

const start = Promise.withResolvers<Start>();
const tell = (message: FromWorker) => postMessage(message);

const opening = openSqlite();
const serving = Promise.all([import('./serve.ts'), opening, start.promise]).then(
  ([{ serve }, sqlite, settings]) => serve(sqlite, settings, tell),
);

serving.catch((error: unknown) => tell({ kind: 'failed', reason: messageOf(error) }));

addEventListener('message', ({ data, ports: [port] }: MessageEvent<ToWorker>) => {
  if (data.kind === 'start') start.resolve(data);
  else if (data.kind === 'visibility') void opening.then((sqlite) => sqlite.setVisible(data.visible));
  else if (port) void serving.then((answer) => answer(data, port));
});
