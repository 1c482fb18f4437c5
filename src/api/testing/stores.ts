import { openSqlite } from '#server/sqlite.ts';
import type { Database } from '../db/database.ts';

export interface Store {
  name: string;
  /** A new, empty database. */
  open(): Promise<Database>;
}

export const STORES: Store[] = [{ name: 'SQLite', open: async () => openSqlite(':memory:') }];
