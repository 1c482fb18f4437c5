import type { Database } from '#api/db/database.ts';
import { migrate } from '#api/db/migrate.ts';
import type { Db } from '#api/db/tables.ts';

/** One row. It lives in the database so that every tab, and the next visit, has the same time. */
export interface DemoState {
  /** Changes with every reset. */
  generation: string;
  clock_offset_ms: number;
  /** 1 when the tenant is the demo's own story, which the scripted agents take part in. */
  scripted: number;
}

type DemoTables = {
  demo_state: DemoState;
  demo_runs: { run_id: string };
};

export function demoTables(db: Db) {
  return db.withTables<DemoTables>();
}

export function readState(db: Db): Promise<DemoState | undefined> {
  return demoTables(db).selectFrom('demo_state').selectAll().executeTakeFirst();
}

export function migrateDemo(database: Database): Promise<void> {
  const first = () => [
    'create table demo_state (generation text not null, clock_offset_ms bigint not null, scripted integer not null)',
    'create table demo_runs (run_id text primary key)',
  ];
  return migrate(database, { '001-demo': first }, 'demo_migration');
}
