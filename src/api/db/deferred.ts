import { sessionTopic } from '#core/session.ts';
import { appendEvents } from '../events/log.ts';
import type { Change } from './database.ts';
import { writeTallies } from './tallies.ts';
import type { Transaction } from './transaction.ts';

export async function writeDeferred(tx: Transaction): Promise<Change> {
  const { db, deferred } = tx;
  await appendEvents(db, deferred.events);
  await writeTallies(tx);
  const topics = new Set<string>();
  for (const { tenantId, run_id, action, data } of deferred.events) {
    topics.add(tenantId).add(run_id ?? tenantId);
    if (action === 'run.waiting')
      topics.add(sessionTopic(tenantId, (data as { session_id: string }).session_id));
  }
  return { topics: [...topics], dueAt: deferred.dueAt };
}
