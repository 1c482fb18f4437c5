import { openPostgres } from '#server/postgres/open.ts';
import { openSqlite } from '#server/sqlite.ts';
import { createTestDatabase, POSTGRES_URL } from '#server/testing/postgres.ts';
import type { Database } from '../db/database.ts';

export interface Store {
  name: string;
  /** A new, empty database. */
  open(): Promise<Database>;
}

async function openTestPostgres(): Promise<Database> {
  const { url, drop } = await createTestDatabase();
  const database = openPostgres(url);
  const destroy = database.db.destroy.bind(database.db);
  database.db.destroy = () => destroy().then(drop);
  return database;
}

export const STORES: Store[] = [
  { name: 'SQLite', open: async () => openSqlite(':memory:') },
  ...(POSTGRES_URL ? [{ name: 'PostgreSQL', open: openTestPostgres }] : []),
];
