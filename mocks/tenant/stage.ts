import { createApp } from '#api/app.ts';
import { sweep } from '#api/approvals/sweep.ts';
import type { Backend } from '#api/backend.ts';
import { writeDeferred } from '#api/db/deferred.ts';
import type { Transaction } from '#api/db/transaction.ts';
import type { JsonObject } from '#core/json/value.ts';
import type { Verdict } from '#core/schema/verdict.ts';
import { MINUTE } from '#core/time.ts';
import { clientAs, type Client } from '../host/client.ts';
import { personaHost } from '../host/persona-host.ts';
import type { Persona } from '../host/personas.ts';

export interface Stage {
  as(persona: Persona): Client;
  /** Moves on to this many minutes before the present. Time never goes back. */
  goTo(minutesAgo: number): Promise<void>;
  wait(minutes: number): Promise<void>;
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
      checkArguments: async (schema, args) => missingArguments(schema, args),
      report(error) {
        throw error;
      },
    },
    personaHost,
  );

  async function moveTo(time: number): Promise<void> {
    tx.now = Math.max(tx.now, Math.round(time));
    if ((tx.deferred.dueAt ?? Infinity) <= tx.now) await sweep(tx);
  }

  return {
    as: (persona) => clientAs(persona, app.fetch),
    goTo: (minutesAgo) => moveTo(present.now - minutesAgo * MINUTE),
    wait: (minutes) => moveTo(tx.now + minutes * MINUTE),
    async flush() {
      await writeDeferred(tx);
      tx.deferred.events = [];
      tx.deferred.tallies = [];
    },
  };
}

/**
 * All that is ever wrong with the demo's arguments is a form that nobody has filled in yet, and a test holds
 * this to the real checker. So a visitor need not wait for that to load.
 */
function missingArguments({ required }: JsonObject, args: JsonObject): Verdict {
  const missing = (Array.isArray(required) ? (required as string[]) : []).filter((key) => !(key in args));
  const errors = missing.map((key) => ({ path: `/${key}`, message: 'Required' }));
  return errors.length > 0 ? { kind: 'invalid', errors } : { kind: 'valid' };
}
