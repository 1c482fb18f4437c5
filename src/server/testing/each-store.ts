import { describe, onTestFinished } from 'vitest';
import { createTestDatabase, POSTGRES_URL } from './postgres.ts';
import { startSiteWithKeys, type TestSite } from './site.ts';

/** Gone when the test ends. */
export async function newDatabaseUrl(options?: string): Promise<string> {
  const { url, drop } = await createTestDatabase(options);
  onTestFinished(drop);
  return url;
}

/** Closed when the test ends. */
export async function siteForTest(...options: Parameters<typeof startSiteWithKeys>): Promise<TestSite> {
  const site = await startSiteWithKeys(...options);
  onTestFinished(site.close);
  return site;
}

/** Runs a suite on SQLite and on PostgreSQL. `newStore` gives the `databaseUrl` of an empty one. */
export function onEachStore(suite: (newStore: () => Promise<string | undefined>) => void): void {
  describe('on SQLite', () => suite(async () => undefined));
  describe.skipIf(!POSTGRES_URL)('on PostgreSQL', () => suite(newDatabaseUrl));
}
