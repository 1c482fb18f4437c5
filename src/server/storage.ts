import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { startBackend, type Backend, type BackendOptions } from '#api/backend.ts';
import type { Database } from '#api/db/database.ts';
import { migrate, type Migrations } from '#api/db/migrate.ts';
import { accessAndDelivery } from './migrations/001-access-and-delivery.ts';
import { nodeSchemaChecker } from './schema-checker.ts';
import { openSqlite } from './sqlite.ts';

const MIGRATIONS: Migrations = {
  '001-access-and-delivery': accessAndDelivery,
};

const checkArguments = nodeSchemaChecker();

/** Where the data is: in PostgreSQL when there is a `databaseUrl`, and otherwise in the `data` folder. */
export interface Location {
  data: string;
  databaseUrl?: string;
  /** Refuse a folder that has no database, for a command that would find nothing in a new one. */
  mustExist?: boolean;
}

export interface Storage {
  database: Database;
  backend: Backend;
  close(): Promise<void>;
}

export function sqlitePath({ data, mustExist }: Location): string {
  const path = join(data, 'countersign.db');
  if (mustExist && !existsSync(path))
    throw new Error(`There is no database in ${resolve(data)}. Name the server's folder with --data.`);
  return path;
}

async function openDatabase(location: Location): Promise<Database> {
  if (location.databaseUrl) {
    if (!/^postgres(ql)?:\/\//i.test(location.databaseUrl))
      throw new Error('DATABASE_URL must begin with postgres://. Unset it to use SQLite.');
    const { openPostgres, requireUnicode } = await import('./postgres/open.ts');
    const database = openPostgres(location.databaseUrl);
    await closingOnFailure(database, requireUnicode(database));
    return database;
  }
  const path = sqlitePath(location);
  mkdirSync(location.data, { recursive: true, mode: 0o700 });
  // It holds sessions and signing secrets. SQLite gives its other files the same mode.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  return openSqlite(path);
}

async function closingOnFailure<T>({ db }: Database, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => db.destroy().then(() => Promise.reject(error)));
}

export async function openMigrated(location: Location): Promise<Database> {
  const database = await openDatabase(location);
  await closingOnFailure(
    database,
    migrate(database).then(() => migrate(database, MIGRATIONS, 'server_migration')),
  );
  return database;
}

/** Opens and migrates the database, and starts a backend on it. Others may have it open too. */
export async function openStorage(
  location: Location,
  options: Pick<BackendOptions, 'onError' | 'now'> = {},
): Promise<Storage> {
  const database = await openMigrated(location);
  const backend = await closingOnFailure(database, startBackend({ database, checkArguments, ...options }));
  return { database, backend, close: () => backend.close().then(() => database.db.destroy()) };
}

/** For a command that does one thing to the server's data and leaves. */
export async function withBackend<T>(location: Location, work: (backend: Backend) => Promise<T>): Promise<T> {
  const storage = await openStorage(location);
  try {
    return await work(storage.backend);
  } finally {
    await storage.close();
  }
}
