import type { Backend } from '#api/backend.ts';
import { DAY, HOUR, isoTime } from '#core/time.ts';
import { serverDb } from './tables.ts';

const KEEP_DELIVERIES = 30 * DAY;
const CHUNK = 2000;

/** Deletes what has expired. Approvals and the audit log are never deleted. */
export async function tidyUp(backend: Backend): Promise<void> {
  await backend.write(async (tx) => {
    const db = serverDb(tx.db);
    await db.deleteFrom('auth_sessions').where('expiresAt', '<', isoTime(tx.now)).execute();
    await db.deleteFrom('sign_in_attempts').where('resets_at', '<', tx.now).execute();
    await db.deleteFrom('invitations').where('expires_at', '<', tx.now).execute();
  });

  // Found outside the write lock and deleted in chunks, so that no decision waits for this.
  const old = serverDb(backend.db)
    .selectFrom('deliveries')
    .select('id')
    .where('due_at', 'is', null)
    .where('attempted_at', '<', backend.now() - KEEP_DELIVERIES)
    .limit(CHUNK);
  while (!backend.changes.closed) {
    const ids = (await old.execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    await backend.write((tx) =>
      serverDb(tx.db).deleteFrom('deliveries').where('id', 'in', ids).where('due_at', 'is', null).execute(),
    );
  }
}

export function startHousekeeping(backend: Backend): () => void {
  const timer = setInterval(() => tidyUp(backend).catch((error: unknown) => backend.report(error)), HOUR);
  return () => clearInterval(timer);
}
