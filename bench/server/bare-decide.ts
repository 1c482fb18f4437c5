import { join } from 'node:path';
import { sql } from 'kysely';
import { newId } from '#api/ids.ts';
import { openStorage, type Location } from '#server/storage.ts';

interface Entry {
  id: string;
  approval_id: string;
  doc: string;
}

const LOGS = ['bare_votes', 'bare_events', 'bare_outbox'] as const;
const DOC = JSON.stringify({ principal: 'reviewer', action: 'approve', at: new Date() });

/**
 * The least that a durable decision could be: one select, one update and three inserts in one transaction,
 * through the same driver with the same settings. No HTTP, no caller, no rule, and only primary keys.
 */
export async function openBareDecide(location: Location, count: number, cleanUp: AsyncDisposableStack) {
  // On SQLite a file of its own, beside the server's, which would otherwise react to each commit.
  const storage = cleanUp.adopt(
    await openStorage({ ...location, data: join(location.data, 'bare') }),
    (own) => own.close(),
  );
  const db = storage.database.db.$extendTables<
    Record<(typeof LOGS)[number], Entry> & { bare_approvals: { id: number; status: string; doc: string } }
  >();
  await sql`create table bare_approvals (id integer primary key, status text, doc text)`.execute(db);
  for (const table of LOGS)
    await sql`create table ${sql.table(table)} (id text primary key, approval_id text, doc text)`.execute(db);
  await sql`
    with recursive ids (id) as (select 1 union all select id + 1 from ids where id < ${sql.lit(count)})
    insert into bare_approvals select id, 'pending', ${DOC} from ids`.execute(db);

  let id = 0;
  return () =>
    db.transaction().execute(async (tx) => {
      await tx.selectFrom('bare_approvals').selectAll().where('id', '=', ++id).executeTakeFirstOrThrow();
      await tx.updateTable('bare_approvals').set({ status: 'approved' }).where('id', '=', id).execute();
      for (const table of LOGS)
        await tx
          .insertInto(table)
          .values({ id: newId('bare'), approval_id: String(id), doc: DOC })
          .execute();
    });
}
