import type { Db } from './tables.ts';

export type Dialect = 'sqlite' | 'postgres';

/** What a commit changed, for whoever is waiting on it. */
export interface Change {
  /** Ids of tenants and runs. `'all'` when announcements may have been missed. */
  topics: string[] | 'all';
  /** The earliest deadline that it set. */
  dueAt: number | null;
}

/** What a host provides. It must hand back integers and counts as numbers. */
export interface Database {
  db: Db;
  dialect: Dialect;
  /** Makes this transaction the only writer, where beginning it has not done so. */
  lock?(transaction: Db): Promise<void>;
  /** Resolves once the requests that have already arrived have had their turn, so they share a commit. */
  gather?(): Promise<void>;
  /** Tells other nodes or tabs. They must hear it only once `transaction` has committed. */
  announce?(transaction: Db, change: Change): Promise<void> | void;
  /** Hears other nodes or tabs. */
  listen?(hear: (change: Change) => void): void;
  /** Words for a 503, when `error` means that the storage is out of reach or full. */
  describeOutage?(error: unknown): string | undefined;
}
