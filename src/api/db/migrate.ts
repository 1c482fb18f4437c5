import { sql } from 'kysely';
import { DEFAULT_MIGRATION_TABLE, Migrator } from 'kysely/migration';
import type { Database, Dialect } from './database.ts';
import { approvalsAndRuns } from './migrations/001-approvals-and-runs.ts';
import { tallies } from './migrations/002-tallies.ts';

/** Each gives its statements for a store. Once released, a migration never changes. */
export type Migrations = Record<string, (dialect: Dialect) => string[]>;

const MIGRATIONS: Migrations = {
  '001-approvals-and-runs': approvalsAndRuns,
  '002-tallies': tallies,
};

/** A host migrates its own tables with its own list and `table`. */
export async function migrate(
  { db, dialect }: Database,
  migrations = MIGRATIONS,
  table = DEFAULT_MIGRATION_TABLE,
): Promise<void> {
  // A new database has no such table. Any other fault comes up again below.
  const applied = await sql<{ name: string }>`select name from ${sql.table(table)}`.execute(db).then(
    ({ rows }) => rows.map((row) => row.name),
    () => [],
  );
  const unknown = applied.find((name) => !Object.hasOwn(migrations, name));
  if (unknown) {
    throw new Error(
      `This database was written by a newer release of Countersign (it has migration ${unknown}). Upgrade to open it.`,
    );
  }
  if (applied.length === Object.keys(migrations).length) return;

  const steps = Object.entries(migrations).map(([name, statements]) => {
    const up = async (transaction: Database['db']) => {
      for (const statement of statements(dialect)) await sql.raw(statement).execute(transaction);
    };
    return [name, { up }] as const;
  });
  const provider = { getMigrations: async () => Object.fromEntries(steps) };
  const { error } = await new Migrator({ db, provider, migrationTableName: table }).migrateToLatest();
  if (error) throw error;
}
