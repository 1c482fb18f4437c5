import pg from 'pg';
import { newId } from '#api/ids.ts';

/** A PostgreSQL server on which tests may create databases. Without it, its tests are skipped. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

async function run(statement: string): Promise<void> {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function createTestDatabase(options = '') {
  const name = newId('countersign_test');
  await run(`create database ${name} ${options}`);
  return {
    url: Object.assign(new URL(POSTGRES_URL ?? ''), { pathname: name }).href,
    drop: () => run(`drop database ${name} with (force)`),
  };
}
