import { createApp } from '#api/app.ts';
import { startBackend, type Backend } from '#api/backend.ts';
import type { Database } from '#api/db/database.ts';
import type { Transaction } from '#api/db/transaction.ts';
import type { CheckArguments } from '#core/schema/verdict.ts';
import { personaHost } from './persona-host.ts';
import { resetTenant } from './reset.ts';
import { demoRoutes } from './routes.ts';
import { demoTables, migrateDemo, readState, type DemoState } from './state.ts';

export interface DemoHostOptions {
  /** SQLite, in any runtime. */
  database: Database;
  checkArguments: CheckArguments;
  /** What a new database starts with, as for a reset. Absent: the demo tenant. */
  pending?: number;
  /** Told of a reset or a move of the clock, whether it was made here or in another tab. */
  onChange?: (state: DemoState) => void;
}

export interface DemoHost {
  backend: Backend;
  fetch: (request: Request) => Promise<Response>;
  state(): DemoState | undefined;
}

/** The API with personas for callers, a clock that can be moved, and a reset. */
export async function startDemoHost(options: DemoHostOptions): Promise<DemoHost> {
  const { database, checkArguments } = options;
  let state: DemoState | undefined;
  let generation = new AbortController();

  await migrateDemo(database);
  const backend = await startBackend({
    checkArguments,
    now: () => Date.now() + (state?.clock_offset_ms ?? 0),
    // Each write reads the clock under the lock, so no tab decides by a time that another has moved.
    database: { ...database, lock: async (db) => adopt(await readState(db)) },
  });

  function adopt(stored: DemoState | undefined): void {
    const before = state;
    state = stored;
    if (!before || !stored) return;
    const wasReset = before.generation !== stored.generation;
    if (wasReset) {
      generation.abort();
      generation = new AbortController();
    }
    if (wasReset || before.clock_offset_ms !== stored.clock_offset_ms) options.onChange?.(stored);
  }

  async function changeEverywhere(change: (tx: Transaction) => Promise<unknown>): Promise<void> {
    await backend.write(async (tx) => {
      await change(tx);
      await database.announce?.(tx.db, { topics: 'all', dueAt: null });
    });
    // An empty write reads the new state and meets the deadlines that it brings.
    await backend.write(async () => {});
    backend.changes.publish('all');
  }

  const routes = demoRoutes({
    reset: (pending) => changeEverywhere((tx) => resetTenant(backend, tx, pending)),
    advance: (milliseconds) =>
      changeEverywhere(({ db }) =>
        demoTables(db)
          .updateTable('demo_state')
          .set((row) => ({ clock_offset_ms: row('clock_offset_ms', '+', milliseconds) }))
          .execute(),
      ),
  });
  const app = createApp(backend, { ...personaHost, routes });

  // Asked again under the lock, since two tabs may be opening a new database at once.
  if (!state)
    await changeEverywhere(
      async (tx) => (await readState(tx.db)) ?? resetTenant(backend, tx, options.pending),
    );

  return {
    backend,
    state: () => state,
    async fetch(request) {
      const response = await app.fetch(request);
      return isEventStream(response) ? endingOn(generation.signal, response) : response;
    },
  };
}

export function isEventStream({ headers }: Response): boolean {
  return headers.get('Content-Type') === 'text/event-stream';
}

/** A reset starts a new log, in which an open stream's cursor would skip events. */
function endingOn(reset: AbortSignal, response: Response): Response {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  void response.body
    ?.pipeTo(writable, { signal: reset, preventAbort: true })
    .catch(() => writable.close())
    // The reader has gone.
    .catch(() => {});
  return new Response(readable, response);
}
