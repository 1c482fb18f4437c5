import { Option } from 'commander';
import type { Location } from '#server/storage.ts';

export function dataOption(
  about = 'the folder of the SQLite database; unused when DATABASE_URL is set',
): Option {
  return new Option('--data <dir>', about).env('COUNTERSIGN_DATA').default('countersign-data');
}

/** What `withBackend` and `openStorage` need, from a command that has `dataOption`. */
export function locationOf({ data }: { data: string }): Location {
  return { data, databaseUrl: process.env.DATABASE_URL?.trim() || undefined };
}
