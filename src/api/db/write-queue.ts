import type { KyselyPlugin } from 'kysely';
import { Refused } from '../refused.ts';
import type { Change, Database } from './database.ts';
import type { Transaction } from './transaction.ts';

const MAX_JOBS_PER_COMMIT = 64;

/** A job may be run again after a rollback, so it must touch nothing but its transaction. */
type Job<T> = (tx: Transaction) => Promise<T>;
export type Write = <T>(job: Job<T>) => Promise<T>;

interface Steps {
  now(): number;
  /** Runs ahead of the jobs, once the lock is held. */
  open(tx: Transaction): Promise<void>;
  /** Runs after them, and says what changed. */
  close(tx: Transaction): Promise<Change>;
  committed(change: Change): void;
}

interface Queued extends PromiseWithResolvers<unknown> {
  job: Job<unknown>;
}

/**
 * Runs writes one after another and commits those that arrive together as one transaction. With one
 * writer at a time no vote is lost and the log has no gaps; with shared commits that is fast too.
 * No job is answered before its commit is durable.
 */
export function createWriteQueue(database: Database, steps: Steps): Write {
  const queue: Queued[] = [];
  let draining = false;

  async function drain(): Promise<void> {
    draining = true;
    while (queue.length > 0) {
      // For as long as more keep arriving: much of a commit's cost is the same for any number of jobs.
      for (let seen = 0; seen < queue.length && seen < MAX_JOBS_PER_COMMIT;) {
        seen = queue.length;
        await database.gather?.();
      }
      await commit(queue.splice(0, MAX_JOBS_PER_COMMIT));
    }
    draining = false;
  }

  async function commit(group: Queued[]): Promise<void> {
    const answers: (() => void)[] = [];
    let current: Queued | undefined;
    try {
      const change = await database.db.transaction().execute(async (db) => {
        await database.lock?.(db);
        const writes = writeCounter();
        const tx: Transaction = {
          db: db.withPlugin(writes),
          dialect: database.dialect,
          now: steps.now(),
          deferred: { events: [], tallies: [], dueAt: null },
        };
        await steps.open(tx);
        for (current of group) answers.push(await attempt(current, tx, writes));
        current = undefined;
        const change = await steps.close(tx);
        if (change.topics.length > 0) await database.announce?.(db, change);
        return change;
      });
      for (const answer of answers) answer();
      steps.committed(change);
    } catch (error) {
      // When one job failed, the rest are rolled back for certain and can go again. When the commit
      // itself did, nobody knows whether it held, so nothing is repeated.
      for (const failed of current ? [current] : group) failed.reject(error);
      if (current) queue.unshift(...group.filter((queued) => queued !== current));
    }
  }

  return <T>(job: Job<T>) => {
    const queued = { ...Promise.withResolvers<unknown>(), job };
    queue.push(queued);
    if (!draining) void drain();
    return queued.promise as Promise<T>;
  };
}

/** A job that refuses before it has written anything costs its group no rollback. */
async function attempt(
  { job, resolve, reject }: Queued,
  tx: Transaction,
  writes: { count: number },
): Promise<() => void> {
  const footprint = () => writes.count + tx.deferred.events.length;
  const before = footprint();
  try {
    const result = await job(tx);
    return () => resolve(result);
  } catch (error) {
    if (error instanceof Refused && footprint() === before) return () => reject(error);
    throw error;
  }
}

function writeCounter(): KyselyPlugin & { count: number } {
  return {
    count: 0,
    transformQuery({ node }) {
      if (node.kind !== 'SelectQueryNode') this.count++;
      return node;
    },
    // A statement that comes ready compiled is seen only here.
    async transformResult({ result }) {
      if (result.numAffectedRows) this.count++;
      return result;
    },
  };
}
