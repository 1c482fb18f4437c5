import initSqlite, { type SAHPoolUtil, type Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { SqliteDatabase } from 'kysely';
import { connect } from './connection.ts';
import { wrapOpenedFiles } from './files/file-access.ts';
import { withJoinedWrites } from './files/joined-writes.ts';
import { withReadAhead } from './files/read-ahead.ts';
import { createLease, type Lease } from './lease.ts';
import { valuesOf } from './values.ts';

const NAME = 'countersign';
/**
 * WAL needs the exclusive mode here, and the lease makes it true. The cache grows only with use, and can
 * hold the largest reset: one that spills from it has to read and rewrite its whole log.
 */
const PRAGMAS = `
  pragma page_size = 8192; pragma locking_mode = exclusive; pragma journal_mode = wal; pragma synchronous = full;
  pragma journal_size_limit = 8000000; pragma cache_size = -600000; pragma temp_store = memory`;
const MOSTLY_EMPTY = `
  select 1 from pragma_freelist_count, pragma_page_count where freelist_count > 1000 + page_count * 0.9`;
const BUSY_RETRY_MS = 25;
const BUSY_TRIES = 400;

export interface Sqlite extends Lease {
  /** Valid from `acquire` to `release`. */
  connection: SqliteDatabase;
  persistent: boolean;
}

/** In the browser's storage where there is any to be had, and else in memory. */
export async function openSqlite(): Promise<Sqlite> {
  // Each takes time to install, and the first two would log that they lack cross-origin isolation.
  const unused = { opfs: true, 'opfs-wl': true, kvvfs: true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs: unused } } });
  const [sqlite3, persistent] = await Promise.all([initSqlite(), hasStorage()]);
  if (persistent) return openStored(sqlite3);
  const connection = connect(sqlite3, valuesOf(sqlite3), new sqlite3.oo1.DB());
  return { connection, persistent, acquire: async () => {}, release() {}, setVisible() {} };
}

async function hasStorage(): Promise<boolean> {
  try {
    await navigator.storage.getDirectory();
    return true;
  } catch {
    return false;
  }
}

async function openStored(sqlite3: Sqlite3Static): Promise<Sqlite> {
  const options = {
    name: NAME,
    initialCapacity: 3,
    // Without this, a start that fails deletes the data.
    preserveOnInitFailure: true,
    forceReinitIfPreviouslyFailed: true,
  };
  wrapOpenedFiles((file) => withReadAhead(withJoinedWrites(file)));
  const values = valuesOf(sqlite3);
  let pool: SAHPoolUtil | undefined;
  let open: SqliteDatabase | undefined;

  function close(): void {
    open?.close();
    open = undefined;
    pool?.pauseVfs();
  }

  const lease = createLease(NAME, {
    close,
    tidy: () => open && tidy(open),
    async open() {
      pool = await onceFilesAreFree(() => pool?.unpauseVfs() ?? sqlite3.installOpfsSAHPoolVfs(options));
      try {
        const db = new pool.OpfsSAHPoolDb(`/${NAME}.db`);
        open = connect(sqlite3, values, db);
        db.exec(PRAGMAS);
      } catch (error) {
        close();
        throw error;
      }
    },
  });
  // Opened now, while the API's code is still loading.
  await lease.acquire();
  lease.release();

  const connection: SqliteDatabase = {
    close,
    get inTransaction() {
      return open?.inTransaction;
    },
    prepare(sql) {
      if (!open) throw new Error('The database was used without its lease.');
      return open.prepare(sql);
    },
  };
  return { ...lease, connection, persistent: true };
}

/** Gives back the room of a large tenant that was reset, and spares the next visit from replaying the log. */
function tidy(connection: SqliteDatabase): void {
  const all = (sql: string) => connection.prepare(sql).all([]);
  try {
    if (all(MOSTLY_EMPTY).length > 0) all('vacuum');
    all('pragma wal_checkpoint(truncate)');
  } catch {
    // Storage is full. The next write says so, and the data is whole without this.
  }
}

/** A tab that closes or reloads gives up its lock a moment before its files. */
async function onceFilesAreFree<T>(take: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await take();
    } catch (error) {
      const busy = error instanceof DOMException && error.name === 'NoModificationAllowedError';
      if (!busy || tries === BUSY_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, BUSY_RETRY_MS));
    }
  }
}
