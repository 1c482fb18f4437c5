import { addToTotals } from '../approvals/totals.ts';
import { appendEvents } from '../events/log.ts';
import type { Change } from './database.ts';
import type { Transaction } from './transaction.ts';

export async function writeDeferred({ db, deferred }: Transaction): Promise<Change> {
  await appendEvents(db, deferred.events);
  await addToTotals(db, deferred.totals);
  const topics = new Set<string>();
  for (const { tenantId, run_id } of deferred.events) topics.add(tenantId).add(run_id ?? tenantId);
  return { topics: [...topics], dueAt: deferred.dueAt };
}
