import { sql } from 'kysely';
import { isAnyOf, prepared } from '#api/db/prepared.ts';
import type { Db, EventRow } from '#api/db/tables.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { eventsOf } from '#api/events/log.ts';
import { HOUR, MINUTE, SECOND } from '#core/time.ts';
import { serverDb, type DeliveryRow, type WebhookRow } from '../tables.ts';

export const SEND_TIMEOUT_MS = 10 * SECOND;
/** After this long a delivery counts as abandoned by its node, and any node takes it again. */
const LEASE_MS = SEND_TIMEOUT_MS + 5 * SECOND;
const RETRY_DELAYS = [
  SECOND,
  5 * SECOND,
  30 * SECOND,
  2 * MINUTE,
  10 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  6 * HOUR,
  16 * HOUR,
];

export interface Leased {
  webhook: WebhookRow;
  delivery: DeliveryRow;
  event: EventRow;
}

/** Takes deliveries that are due, for this node alone. Not those that it is `sending`, whatever the clock has done. */
export async function lease(
  tx: Transaction,
  webhook: WebhookRow,
  limit: number,
  sending: string[],
): Promise<Leased[]> {
  const db = serverDb(tx.db);
  const due = db
    .selectFrom('deliveries')
    .select('id')
    .where('webhook_id', '=', webhook.id)
    .where('due_at', '<=', tx.now)
    .where((row) => row.not(row.parens(isAnyOf(tx.db, 'id', sending))))
    .orderBy('due_at')
    .orderBy('event_seq')
    .limit(limit);
  const deliveries = await db
    .updateTable('deliveries')
    .set((row) => ({ due_at: tx.now + LEASE_MS, attempts: row('attempts', '+', 1), attempted_at: tx.now }))
    .where('id', 'in', due)
    .returningAll()
    .execute();
  if (deliveries.length === 0) return [];
  const seqs = deliveries.map((delivery) => delivery.event_seq);
  const events = await eventsOf(tx.db, webhook.tenant_id)
    .selectAll()
    .where('seq', 'in', seqs)
    .orderBy('seq')
    .execute();
  return events.flatMap((event) =>
    deliveries
      .filter((delivery) => delivery.event_seq === event.seq)
      .map((delivery) => ({ webhook, delivery, event })),
  );
}

/** For a node that knows itself to be the only one: what it was sending when it died need not wait. */
export async function endLeases(tx: Transaction): Promise<void> {
  await serverDb(tx.db)
    .updateTable('deliveries')
    .set({ due_at: tx.now })
    .where('due_at', '=', (row) => row('attempted_at', '+', LEASE_MS))
    .execute();
}

export interface Attempt {
  status: Exclude<DeliveryRow['status'], 'pending'>;
  outcome: string;
}

/** A failure is tried again later, at a time spread out so that a receiver that comes back is not swamped. */
function afterAttempt(
  { failures }: Pick<DeliveryRow, 'failures'>,
  { status, outcome }: Attempt,
  now: number,
) {
  if (status !== 'failed') return { status, outcome, due_at: null };
  const delay = RETRY_DELAYS[failures];
  const due_at = delay === undefined ? null : now + Math.round(delay * (1 + Math.random() / 4));
  return { status: due_at ? ('pending' as const) : status, outcome, due_at, failures: failures + 1 };
}

const settle = prepared(
  (
    db,
    row: Pick<DeliveryRow, 'id' | 'status' | 'outcome' | 'due_at' | 'failures'> & { lease: number | null },
  ) =>
    serverDb(db)
      .updateTable('deliveries')
      .set({
        status: sql`${row.status}`,
        outcome: sql`${row.outcome}`,
        due_at: sql`${row.due_at}`,
        failures: sql`${row.failures}`,
      })
      .where('id', '=', row.id)
      // Otherwise it has been replayed, or taken over by another node, and that attempt counts.
      .where('due_at', '=', row.lease),
);

export async function record(
  tx: Transaction,
  { webhook, delivery }: Leased,
  attempt: Attempt,
): Promise<void> {
  await settle(tx.db, { ...delivery, ...afterAttempt(delivery, attempt, tx.now), lease: delivery.due_at });
  const failing = Number(attempt.status === 'failed');
  if (attempt.status !== 'skipped' && failing !== webhook.failing)
    await serverDb(tx.db).updateTable('webhooks').set({ failing }).where('id', '=', webhook.id).execute();
}

/** Each enabled webhook, with whether the log is ahead of it and when its next delivery is due. */
export function surveyWebhooks(db: Db) {
  return serverDb(db)
    .selectFrom('webhooks')
    .innerJoin('tenants', 'tenants.id', 'webhooks.tenant_id')
    .select(['webhooks.id', 'kind', 'webhooks.event_seq', 'tenants.event_seq as last_seq'])
    .select((row) =>
      row
        .selectFrom('deliveries')
        .select('due_at')
        .whereRef('webhook_id', '=', 'webhooks.id')
        .where('due_at', 'is not', null)
        .orderBy('due_at')
        .limit(1)
        .as('due_at'),
    )
    .where('enabled', '=', 1)
    .execute();
}
