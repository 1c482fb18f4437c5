import type { LoggedEvent } from '#core/event.ts';
import { SECOND } from '#core/time.ts';
import type { Backend } from '../backend.ts';
import { eventsOf, toEvent } from './log.ts';

const BATCH = 500;
const HEARTBEAT_MS = 15 * SECOND;

export interface Following {
  tenantId: string;
  runId?: string;
  /** The last `seq` that the reader has. */
  after: number;
  signal: AbortSignal;
}

/**
 * Yields the log from a cursor on, as it grows, and an empty batch when it has been quiet for a while.
 * It reads only when asked, so a slow reader holds no backlog in memory.
 */
export async function* followEvents(
  backend: Backend,
  { tenantId, runId, after, signal }: Following,
): AsyncGenerator<LoggedEvent[]> {
  const log = eventsOf(backend.db, tenantId).selectAll().orderBy('seq').limit(BATCH);
  const own = runId ? log.where('run_id', '=', runId) : log;
  const watch = backend.changes.watch(runId ?? tenantId, signal);
  try {
    while (!signal.aborted && !backend.changes.closed) {
      const rows = await own.where('seq', '>', after).execute();
      after = rows.at(-1)?.seq ?? after;
      if (rows.length > 0) yield rows.map(toEvent);
      if (rows.length < BATCH && !(await watch.next(HEARTBEAT_MS))) yield [];
    }
  } finally {
    watch.stop();
  }
}
