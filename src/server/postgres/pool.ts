import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { SECOND } from '#core/time.ts';

/** The connection failed, as opposed to a statement on it. */
class Unreachable extends Error {
  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(`PostgreSQL is out of reach: ${message || code}`, { cause });
  }
}

/** SQLSTATEs of a lost connection, lacking resources, a shutdown, an I/O error and a read-only standby. */
const OUTAGE_STATES = /^(08|53|57|58|25006|25P03)/;
const DISK_FULL = '53100';

export function describeOutage(error: unknown): string | undefined {
  const state = error instanceof pg.DatabaseError ? (error.code ?? '') : '';
  if (state === DISK_FULL) return "The database's disk is full.";
  if (error instanceof Unreachable || OUTAGE_STATES.test(state))
    return 'The database is out of reach. Try again shortly.';
  return undefined;
}

export function clientConfig(connectionString: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    connectionString,
    types,
    fallback_application_name: 'countersign',
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 30 * SECOND,
  };
}

/** A pool that survives its connections, and tells their failures from those of statements. */
export function createPool(connectionString: string, onEnd: () => Promise<void>): PostgresPool {
  const pool = new pg.Pool({ ...clientConfig(connectionString), max: 10, idleTimeoutMillis: 60 * SECOND });
  // An unheard `error` would end the process. Whoever next uses the connection gets the failure.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect().catch((error: unknown) => Promise.reject(new Unreachable(error)));
    let failure: Unreachable | undefined;
    async function query(text: string, values: unknown[]) {
      if (failure) throw failure;
      try {
        return await client.query(text, values);
      } catch (error) {
        throw error instanceof pg.DatabaseError ? error : (failure = new Unreachable(error));
      }
    }
    return {
      query: query as unknown as PostgresPoolClient['query'],
      release: (discard) => client.release(failure ?? discard),
    };
  }

  return { connect, options: pool.options, end: () => onEnd().then(() => pool.end()) };
}
