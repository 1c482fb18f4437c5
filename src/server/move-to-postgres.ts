import { renameSync } from 'node:fs';
import { sql } from 'kysely';
import { approvalsWithPayload } from '#api/approvals/rows.ts';
import { wordsRow } from '#api/approvals/word-index.ts';
import type { Database } from '#api/db/database.ts';
import { readDoc } from '#api/db/documents.ts';
import { insertValues } from '#api/db/insert-rows.ts';
import type { Db, Tables } from '#api/db/tables.ts';
import { openMigrated, sqlitePath, type Location } from './storage.ts';

const ROWS_AT_ONCE = 200;
/** Rows may be megabytes each. */
const CHARACTERS_AT_ONCE = 4_000_000;

async function copyRows(target: Db, table: keyof Tables, rows: AsyncIterable<object>): Promise<void> {
  let [columns, batch, characters]: [string[], unknown[][], number] = [[], [], 0];
  for await (const row of rows) {
    if (batch.length === 0) columns = Object.keys(row).map((column) => `"${column}"`);
    batch.push(Object.values(row));
    for (const value of Object.values(row)) characters += String(value).length;
    if (batch.length < ROWS_AT_ONCE && characters < CHARACTERS_AT_ONCE) continue;
    await insertValues(target, table, columns, batch.splice(0));
    characters = 0;
  }
  await insertValues(target, table, columns, batch);
}

/** SQLite's full-text index keeps no text to copy, so its rows are worked out again. */
async function* indexedWords(source: Db) {
  const approvals = approvalsWithPayload(source)
    .leftJoin('wordings', 'wordings.id', 'approvals.wording')
    .select(['seq', 'wordings.words']);
  for await (const { seq, doc, args, words } of approvals.stream())
    yield wordsRow(seq, { approval: readDoc(doc), proposed: readDoc(args) }, new Set(words?.split(' ')));
}

async function copyAll(source: Db, target: Db): Promise<void> {
  if (await target.selectFrom('tenants').select('id').limit(1).executeTakeFirst())
    throw new Error('The PostgreSQL database has Countersign data already. Give it a new, empty one.');
  const { rows: tables } = await sql<{ name: keyof Tables }>`
    select name from pragma_table_list
    where schema = 'main' and type = 'table' and name not like 'sqlite%' and name not like '%migration%'`.execute(
    source,
  );
  for (const { name } of tables) await copyRows(target, name, source.selectFrom(name).selectAll().stream());
  await copyRows(target, 'approval_words', indexedWords(source));
  await sql`select setval(pg_get_serial_sequence('wordings', 'id'), max(id)) from wordings`.execute(target);
}

/** SQLite leaves its write-ahead log only when nobody else has the file open. Then nobody else can open it. */
async function takeForOurselves({ db }: Database): Promise<void> {
  await sql`pragma busy_timeout = 0`.execute(db);
  await sql`pragma journal_mode = delete`.execute(db).catch((cause: unknown) => {
    throw new Error('The SQLite database is in use. Stop the server first.', { cause });
  });
  await sql`pragma locking_mode = exclusive`.execute(db);
  await db.transaction().execute(async () => {});
}

/**
 * Copies everything in one transaction, and then renames the file: with both stores in service, an approved
 * call could be claimed in each. Returns the file's new path.
 */
export async function moveToPostgres({ data, databaseUrl }: Location): Promise<string> {
  if (!databaseUrl) throw new Error('Set DATABASE_URL to the PostgreSQL database to move to.');
  const path = sqlitePath({ data, mustExist: true });
  const source = await openMigrated({ data });
  try {
    await takeForOurselves(source);
    const target = await openMigrated({ data, databaseUrl });
    await target.db
      .transaction()
      .execute((transaction) => copyAll(source.db, transaction))
      .finally(() => target.db.destroy());
  } finally {
    await source.db.destroy();
  }
  renameSync(path, `${path}.moved`);
  return `${path}.moved`;
}
