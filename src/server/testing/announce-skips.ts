import { POSTGRES_URL } from './postgres.ts';

export function teardown(): void {
  if (!POSTGRES_URL) console.warn('Skipped the tests on PostgreSQL: set TEST_DATABASE_URL to run them.');
}
