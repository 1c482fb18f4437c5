import {
  CompiledQuery,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDialectConfig,
} from 'kysely';
import type { Database } from './database.ts';

export class ImmediateSqliteDriver extends SqliteDriver {
  /** A deferred transaction fails, instead of waiting, when another process writes first. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

class TransactionalDdlAdapter extends SqliteAdapter {
  /** So that a crash during a migration leaves none of it behind. */
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Kysely's SQLite dialect as both hosts need it. */
export function sqliteDialect(
  config: SqliteDialectConfig,
  driver = new ImmediateSqliteDriver(config),
): Dialect {
  const stock = new SqliteDialect(config);
  return {
    createDriver: () => driver,
    createAdapter: () => new TransactionalDdlAdapter(),
    createQueryCompiler: () => stock.createQueryCompiler(),
    createIntrospector: (db) => stock.createIntrospector(db),
  };
}

export function dialectOf(db: Database['db']): Database['dialect'] {
  return db.getExecutor().adapter instanceof SqliteAdapter ? 'sqlite' : 'postgres';
}
