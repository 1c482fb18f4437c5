import { appendEvents } from '../events/log.ts';
import type { Change } from './database.ts';
import { writeTallies } from './tallies.ts';
import type { Transaction } from './transaction.ts';

export async function writeDeferred(tx: Transaction): Promise<Change> {
  const { db, deferred } = tx;
  await appendEvents(db, deferred.events);
  await writeTallies(tx);
  const topics = new Set<string>();
  for (const { tenantId, run_id } of deferred.events) topics.add(tenantId).add(run_id ?? tenantId);
  return { topics: [...topics], dueAt: deferred.dueAt };
}
