import type { NewEvent } from '#core/event.ts';
import type { Dialect } from './database.ts';
import type { Db } from './tables.ts';
import type { Tally } from './tallies.ts';

export interface DatedEvent extends NewEvent {
  tenantId: string;
  at: number;
}

/** What is gathered from all the jobs of a commit and written once, at its end. */
export interface Deferred {
  events: DatedEvent[];
  tallies: Tally[];
  dueAt: number | null;
}

/** A job's view of the write transaction. It is the only writer, and no deadline is overdue. */
export interface Transaction {
  db: Db;
  dialect: Dialect;
  now: number;
  deferred: Deferred;
}

export function emit(tx: Transaction, tenantId: string, event: NewEvent, at = tx.now): void {
  tx.deferred.events.push({ ...event, tenantId, at });
}

export function earliest(a: number | null, b: number | null): number | null {
  return a === null || (b !== null && b < a) ? b : a;
}
