import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sqlitePath, type Location } from './storage.ts';

/** Copies one moment of a database that may be in use. A folder as `target` becomes a data folder. */
export function backUp(location: Location, target: string): string {
  if (location.databaseUrl) throw new Error('DATABASE_URL is set. Back up PostgreSQL with pg_dump.');
  const source = sqlitePath({ ...location, mustExist: true });
  const isFolder = target.endsWith('/') || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder ? sqlitePath({ data: target }) : target;
  if (existsSync(path)) throw new Error(`${path} exists already, and was left as it is.`);

  // Under its final name a backup is always whole.
  const partial = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(partial, '', { mode: 0o600 });
  const sqlite = new DatabaseSync(source, { timeout: 10_000 });
  try {
    sqlite.prepare('vacuum into ?').run(partial);
    renameSync(partial, path);
  } finally {
    sqlite.close();
    rmSync(partial, { force: true });
  }
  return path;
}
