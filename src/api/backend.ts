import type { CheckArguments } from '#core/schema/verdict.ts';
import { SECOND } from '#core/time.ts';
import { sweep } from './approvals/sweep.ts';
import type { Change, Database, Dialect } from './db/database.ts';
import { writeDeferred } from './db/deferred.ts';
import { migrate } from './db/migrate.ts';
import type { Db } from './db/tables.ts';
import { earliest } from './db/transaction.ts';
import { createWriteQueue, type Write } from './db/write-queue.ts';
import { Changes } from './events/changes.ts';

/** A bound on sleeping, since a timer drifts from the clock while a machine is suspended. */
const LONGEST_SLEEP_MS = 30 * SECOND;
const RETRY_MS = SECOND;

export interface BackendOptions {
  database: Database;
  checkArguments: CheckArguments;
  now?: () => number;
  /** Told of every fault that is not the caller's. */
  onError?: (error: unknown) => void;
}

export interface Backend {
  /** For reads. Inside a `write`, use the transaction's own `db`: this one would hang. */
  db: Db;
  dialect: Dialect;
  write: Write;
  changes: Changes;
  checkArguments: CheckArguments;
  now(): number;
  /** Meets the deadlines that have passed, so that a read shows nothing overdue as pending. */
  settle(): Promise<void>;
  /** Lets the requests that have arrived have their turn, between the steps of a long read. */
  breathe(): Promise<void>;
  /** Reports a fault, and returns words for a 503 if it is an outage of the storage. */
  report(error: unknown): string | undefined;
  /** Ends streams and waits, stops the timer and lets queued writes finish. The host closes its database. */
  close(): Promise<void>;
}

/** Migrates the database, settles what came due while it was closed, and starts the deadline timer. */
export async function startBackend(options: BackendOptions): Promise<Backend> {
  const { database, checkArguments, now = Date.now, onError = console.error } = options;
  const changes = new Changes();
  let dueAt: number | null = null;
  let dueElsewhere: number | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  // Every write starts with a sweep, so a timer that is late or never fires changes no outcome.
  const write = createWriteQueue(database, {
    now,
    async open(tx) {
      dueElsewhere = null;
      await sweep(tx);
    },
    close: writeDeferred,
    committed(change) {
      // The sweep saw every deadline but those announced since.
      dueAt = dueElsewhere;
      hear(change);
    },
  });
  const sweepNow = () => write(async () => {});

  function hear(change: Change): void {
    dueAt = earliest(dueAt, change.dueAt);
    wakeIn(dueAt === null ? LONGEST_SLEEP_MS : dueAt - now());
    changes.publish(change.topics);
  }

  function wakeIn(delayMs: number): void {
    clearTimeout(timer);
    if (changes.closed) return;
    const wake = () =>
      sweepNow().catch((error: unknown) => {
        onError(error);
        wakeIn(RETRY_MS);
      });
    timer = setTimeout(wake, Math.max(0, Math.min(delayMs, LONGEST_SLEEP_MS)));
    // Inside an agent or a test, the backend alone must not keep Node running. A browser has no `unref`.
    timer.unref?.();
  }

  await migrate(database);
  database.listen?.((change) => {
    dueElsewhere = earliest(dueElsewhere, change.topics === 'all' ? now() : change.dueAt);
    hear({ ...change, dueAt: dueElsewhere });
  });
  await sweepNow();

  return {
    db: database.db,
    dialect: database.dialect,
    write,
    changes,
    checkArguments,
    now,
    async settle() {
      if (dueAt !== null && dueAt <= now()) await sweepNow();
    },
    breathe: async () => database.gather?.(),
    report(error) {
      onError(error);
      return database.describeOutage?.(error);
    },
    async close() {
      changes.close();
      clearTimeout(timer);
      await sweepNow().catch(onError);
    },
  };
}
