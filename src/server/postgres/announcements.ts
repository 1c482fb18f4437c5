import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import type { Change } from '#api/db/database.ts';
import type { Db } from '#api/db/tables.ts';
import { chunksOf } from '#core/chunks.ts';
import { SECOND } from '#core/time.ts';
import { clientConfig } from './pool.ts';

const CHANNEL = 'countersign';
/** A payload must stay under 8,000 bytes, and a topic is at most 64. */
const TOPICS_PER_PAYLOAD = 100;
const RECONNECT_MS = SECOND / 2;
const PING_MS = 5 * SECOND;

/** Carries changes between nodes with NOTIFY, which PostgreSQL delivers only once they have committed. */
export function createAnnouncements(connectionString: string) {
  const node = randomUUID();
  const stopped = new AbortController();
  let listening: Promise<void> | undefined;

  async function announce(transaction: Db, { topics, dueAt }: Change): Promise<void> {
    const parts = topics === 'all' ? [topics] : [...chunksOf(topics, TOPICS_PER_PAYLOAD)];
    const payloads = parts.map((part) => node + JSON.stringify({ topics: part, dueAt }));
    await sql`select pg_notify(${CHANNEL}, payload) from unnest(${payloads}::text[]) as payload`.execute(
      transaction,
    );
  }

  /** Rejects when the connection is lost, or on `stop`. */
  async function listenOnce(hear: (change: Change) => void): Promise<never> {
    const client = new pg.Client({ ...clientConfig(connectionString), query_timeout: PING_MS });
    const lost = new AbortController();
    client.on('error', () => lost.abort());
    client.on('notification', ({ payload }) => {
      if (payload && !payload.startsWith(node)) hear(JSON.parse(payload.slice(node.length)) as Change);
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      hear({ topics: 'all', dueAt: null });
      const signal = AbortSignal.any([stopped.signal, lost.signal]);
      // A link that has died in silence looks just like a quiet one.
      for (;;) await setTimeout(PING_MS, null, { signal }).then(() => client.query('select 1'));
    } finally {
      await client.end();
    }
  }

  async function keepListening(hear: (change: Change) => void): Promise<void> {
    while (!stopped.signal.aborted)
      await listenOnce(hear).catch(() => (stopped.signal.aborted ? null : setTimeout(RECONNECT_MS, null)));
  }

  return {
    announce,
    listen: (hear: (change: Change) => void) => void (listening = keepListening(hear)),
    async stop() {
      stopped.abort();
      await listening;
    },
  };
}
