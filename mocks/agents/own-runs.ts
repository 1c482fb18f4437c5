import type { Db } from '#api/db/tables.ts';
import { demoTables } from '../host/state.ts';

/** The agents' own memory, as a real agent has its own store: the runs that they started and have not finished. */
export function ownRuns(db: Db) {
  const store = demoTables(db);
  const runs = store.selectFrom('demo_runs').select('run_id');
  return {
    all: async () => (await runs.execute()).map((row) => row.run_id),
    has: async (id: string) => Boolean(await runs.where('run_id', '=', id).executeTakeFirst()),
    add: (id: string) => store.insertInto('demo_runs').values({ run_id: id }).execute(),
    delete: (id: string) => store.deleteFrom('demo_runs').where('run_id', '=', id).execute(),
  };
}
