import { setTimeout } from 'node:timers/promises';
import { SECOND } from '#core/time.ts';
import type { Site } from '../site.ts';
import { serverDb, type DeliveryRow } from '../tables.ts';
import { enqueue } from './enqueue.ts';
import { endLeases, lease, record, surveyWebhooks, type Leased } from './outbox.ts';
import { createSender } from './send.ts';
import { addEmailChannels } from './webhooks.ts';

/** Sends under way to one destination from one node. A slow destination holds up only itself. */
const AT_ONCE = { webhook: 32, slack: 1, email: 4 };
/** Between rounds, so that a busy server hands over its events in batches. */
const PAUSE_MS = 20;
/** Bounds the wait for work that nobody announces, such as what a node left when it died. */
const LONGEST_SLEEP_MS = 5 * SECOND;
const SENT = 'dispatcher:sent';

/** Sends deliveries until the backend closes. Nodes share the work through leases in the database. */
export async function dispatch(site: Site): Promise<void> {
  const { backend, settings, log, metrics } = site;
  const send = createSender(site);
  const underWay = new Map<Promise<void>, DeliveryRow>();
  const sendingTo = (webhookId: string) =>
    [...underWay.values()].filter(({ webhook_id }) => webhook_id === webhookId).map(({ id }) => id);

  async function attempt(leased: Leased): Promise<void> {
    const { webhook, delivery } = leased;
    const result = await send(leased);
    // If this fails, the lease runs out and the delivery is sent again.
    await backend.write((tx) => record(tx, leased, result)).catch((error: unknown) => backend.report(error));
    metrics.deliveries.inc({ kind: webhook.kind, outcome: result.status });
    if (result.status === 'failed')
      log.warn(
        { webhook_id: webhook.id, delivery_id: delivery.id, outcome: result.outcome },
        'delivery failed',
      );
  }

  async function serve(webhookId: string, room: number): Promise<void> {
    const taken = await backend.write(async (tx) => {
      const enabled = serverDb(tx.db).selectFrom('webhooks').selectAll().where('enabled', '=', 1);
      const webhook = await enabled.where('id', '=', webhookId).executeTakeFirst();
      if (!webhook) return [];
      await enqueue(tx, webhook);
      return room > 0 ? lease(tx, webhook, room, sendingTo(webhookId)) : [];
    });
    for (const leased of taken) {
      const sending = attempt(leased).finally(() => {
        underWay.delete(sending);
        backend.changes.publish([SENT]);
      });
      underWay.set(sending, leased.delivery);
    }
  }

  /** Does what is due, and resolves to how long there will be nothing more. */
  async function round(): Promise<number> {
    if (settings.SMTP_URL) await addEmailChannels(backend, 'the start');
    let sleepMs = LONGEST_SLEEP_MS;
    const serving: Promise<void>[] = [];
    for (const { id, kind, event_seq, last_seq, due_at } of await surveyWebhooks(backend.db)) {
      if (kind === 'email' && !settings.SMTP_URL) continue;
      const room = AT_ONCE[kind] - sendingTo(id).length;
      const dueIn =
        event_seq < last_seq ? 0 : due_at === null || room === 0 ? Infinity : due_at - backend.now();
      sleepMs = Math.min(sleepMs, Math.max(0, dueIn));
      if (dueIn <= 0) serving.push(serve(id, room));
    }
    // All must have ended before the next round counts what is under way.
    for (const result of await Promise.allSettled(serving))
      if (result.status === 'rejected') throw result.reason;
    return sleepMs;
  }

  if (backend.dialect === 'sqlite')
    await backend.write(endLeases).catch((error: unknown) => backend.report(error));
  const watch = backend.changes.watch('*');
  while (!backend.changes.closed) {
    const sleepMs = await round().catch((error: unknown) => {
      backend.report(error);
      return SECOND;
    });
    await setTimeout(PAUSE_MS);
    await watch.next(sleepMs);
  }
  watch.stop();
  await Promise.all(underWay.keys());
}
