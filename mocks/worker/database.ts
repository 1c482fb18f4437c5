import { Kysely, type DatabaseConnection } from 'kysely';
import type { Change, Database } from '#api/db/database.ts';
import { ImmediateSqliteDriver, sqliteDialect } from '#api/db/sqlite-dialect.ts';
import type { Tables } from '#api/db/tables.ts';
import type { Sqlite } from './sqlite.ts';

const STORAGE_FAULT = /SQLITE_(FULL|IOERR|CANTOPEN)|QuotaExceededError/;

export function browserDatabase(sqlite: Sqlite): Database {
  class LeasingDriver extends ImmediateSqliteDriver {
    override async acquireConnection(): Promise<DatabaseConnection> {
      await sqlite.acquire();
      return super.acquireConnection();
    }

    override async releaseConnection(): Promise<void> {
      sqlite.release();
    }
  }

  const config = { database: sqlite.connection };
  const tabs = sqlite.persistent ? new BroadcastChannel('countersign-changes') : undefined;
  return {
    db: new Kysely<Tables>({ dialect: sqliteDialect(config, new LeasingDriver(config)) }),
    dialect: 'sqlite',
    // A tab that hears this cannot read until the lease is free, which is after the commit.
    announce: (_transaction, change) => tabs?.postMessage(change),
    listen: (hear) => tabs?.addEventListener('message', ({ data }: MessageEvent<Change>) => hear(data)),
    describeOutage: (error) =>
      STORAGE_FAULT.test(String(error))
        ? "The browser's storage is full or cannot be written, so this was not saved. Nothing else is lost. Free some space and try again."
        : undefined,
  };
}
