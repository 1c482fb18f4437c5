import initSqlite, { type SAHPoolUtil, type Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { SqliteDatabase } from 'kysely';
import { connect } from './connection.ts';
import { createLease, type Lease } from './lease.ts';

const NAME = 'countersign';
/** WAL needs the exclusive mode here, and the lease makes it true. */
const PRAGMAS = `
  pragma locking_mode = exclusive; pragma journal_mode = wal; pragma synchronous = full;
  pragma journal_size_limit = 8000000; pragma cache_size = -64000; pragma temp_store = memory`;
const BUSY_RETRY_MS = 25;
const BUSY_TRIES = 400;

export interface Sqlite extends Lease {
  /** Valid from `acquire` to `release`. */
  connection: SqliteDatabase;
  persistent: boolean;
}

/** In the browser's storage where there is any to be had, and else in memory. */
export async function openSqlite(): Promise<Sqlite> {
  // These two need cross-origin isolation, and would log that they lack it.
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs: { opfs: true, 'opfs-wl': true } } } });
  const [sqlite3, persistent] = await Promise.all([initSqlite(), hasStorage()]);
  if (persistent) return openStored(sqlite3);
  const connection = connect(sqlite3, new sqlite3.oo1.DB());
  return { connection, persistent, acquire: async () => {}, release() {} };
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
  let pool: SAHPoolUtil | undefined;
  let open: SqliteDatabase | undefined;

  function close(): void {
    open?.close();
    open = undefined;
    pool?.pauseVfs();
  }

  const lease = createLease(NAME, {
    close,
    async open() {
      pool = await onceFilesAreFree(() => pool?.unpauseVfs() ?? sqlite3.installOpfsSAHPoolVfs(options));
      try {
        const db = new pool.OpfsSAHPoolDb(`/${NAME}.db`);
        open = connect(sqlite3, db);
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
