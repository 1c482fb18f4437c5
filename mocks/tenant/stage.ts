import { createApp } from '#api/app.ts';
import { sweep } from '#api/approvals/sweep.ts';
import type { Backend } from '#api/backend.ts';
import { writeDeferred } from '#api/db/deferred.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { MINUTE } from '#core/time.ts';
import { clientAs, type Client } from '../host/client.ts';
import { personaHost } from '../host/persona-host.ts';
import type { Persona } from '../host/personas.ts';

export interface Stage {
  as(persona: Persona): Client;
  /** Moves on to this many minutes before the present. Time never goes back. */
  goTo(minutesAgo: number): Promise<void>;
  /** Writes the log so far, so that a long seeding does not hold it all in memory. */
  flush(): Promise<void>;
}

/**
 * The whole HTTP API inside one transaction, with a clock that starts in the past. The demo's data is
 * made by playing it through, so it holds nothing that the rules would not have produced.
 */
export function createStage(backend: Backend, present: Transaction): Stage {
  const tx = { ...present, now: 0 };
  const app = createApp(
    {
      ...backend,
      db: tx.db,
      write: (job) => job(tx),
      now: () => tx.now,
      settle: async () => {},
      // A test holds the demo's arguments to their schemas, so a visitor need not wait for the checker.
      checkArguments: async () => ({ kind: 'valid' }),
      report(error) {
        throw error;
      },
    },
    personaHost,
  );

  return {
    as: (persona) => clientAs(persona, app.fetch),
    async goTo(minutesAgo) {
      tx.now = Math.max(tx.now, present.now - Math.round(minutesAgo * MINUTE));
      if ((tx.deferred.dueAt ?? Infinity) <= tx.now) await sweep(tx);
    },
    async flush() {
      await writeDeferred(tx);
      Object.assign(tx.deferred, { events: [], totals: [] });
    },
  };
}
