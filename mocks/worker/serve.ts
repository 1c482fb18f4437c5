import { browserSchemaChecker } from '#console/arguments/schema-checker.ts';
import { isEventStream, startDemoHost } from '../host/host.ts';
import type { DemoState } from '../host/state.ts';
import { serveSocket } from '../host/serve-socket.ts';
import { keepAgentsRunning } from './agents.ts';
import { browserDatabase } from './database.ts';
import type { Forwarded, FromWorker, Reply, Start } from './messages.ts';
import type { Sqlite } from './sqlite.ts';

/** Starts the embedded backend, and returns the handler of the page's requests. */
export async function serve(sqlite: Sqlite, { pending, quiet }: Start, tell: (message: FromWorker) => void) {
  const { persistent } = sqlite;
  const tellOf = ({ generation, clock_offset_ms = 0 }: Partial<DemoState> = {}) =>
    tell({ kind: 'status', status: { persistent, generation, clockOffsetMs: clock_offset_ms } });
  const host = await startDemoHost({
    database: browserDatabase(sqlite),
    checkArguments: browserSchemaChecker(),
    pending,
    onChange: tellOf,
  });
  tellOf(host.state());
  keepAgentsRunning(host, { quiet, shared: persistent });

  return async ({ kind, url, method, headers, body }: Forwarded, port: MessagePort): Promise<void> => {
    if (kind === 'socket') return serveSocket(host.fetch, new Request(url, { headers }), port);
    const caller = new AbortController();
    port.onmessage = () => caller.abort();
    const response = await host.fetch(new Request(url, { method, headers, body, signal: caller.signal }));
    const reply: Reply = {
      status: response.status,
      headers: [...response.headers],
      // Cancelling a transferred stream cancels its source here too.
      body: isEventStream(response) ? response.body : response.body && (await response.arrayBuffer()),
    };
    port.postMessage(reply, reply.body ? [reply.body] : []);
    port.close();
  };
}
