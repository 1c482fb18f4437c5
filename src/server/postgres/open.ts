import { setImmediate } from 'node:timers/promises';
import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import type { Database } from '#api/db/database.ts';
import type { Tables } from '#api/db/tables.ts';
import { createAnnouncements } from './announcements.ts';
import { createPool, describeOutage } from './pool.ts';

/**
 * Whatever the server's defaults: each statement must see what the last writer committed, and a node that
 * freezes must not keep the lock from the others.
 */
const TAKE_WRITE_LOCK = CompiledQuery.raw(`
  set transaction isolation level read committed;
  set local idle_in_transaction_session_timeout = '15s';
  select pg_advisory_xact_lock(hashtext('countersign'))`);

export function openPostgres(url: string): Database {
  const announcements = createAnnouncements(url);
  const pool = createPool(url, () => announcements.stop());
  return {
    db: new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) }),
    dialect: 'postgres',
    async lock(transaction) {
      await transaction.executeQuery(TAKE_WRITE_LOCK);
    },
    gather: () => setImmediate(),
    announce: announcements.announce,
    listen: announcements.listen,
    describeOutage,
  };
}

/** In an encoding such as LATIN1, most of the world's text would fail only once an agent sent it. */
export async function requireUnicode({ db }: Database): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  // SQL_ASCII stores the bytes that it is given.
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
    throw new Error(`The database's encoding is ${encoding}. Create it with the encoding UTF8.`);
}
