import type { LoggedEvent } from '#core/event.ts';
import { SECOND } from '#core/time.ts';
import type { Backend } from '../backend.ts';
import { eventsOf, eventsOfRun, toEvent } from './log.ts';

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
  const { db } = backend;
  const unread = () =>
    runId ? eventsOfRun(db, tenantId, runId, after) : eventsOf(db, tenantId).where('seq', '>', after);
  const watch = backend.changes.watch(runId ?? tenantId, signal);
  try {
    while (!signal.aborted && !backend.changes.closed) {
      const rows = await unread().selectAll().orderBy('seq').limit(BATCH).execute();
      after = rows.at(-1)?.seq ?? after;
      if (rows.length > 0) yield rows.map(toEvent);
      if (rows.length < BATCH && !(await watch.next(HEARTBEAT_MS))) yield [];
    }
  } finally {
    watch.stop();
  }
}
