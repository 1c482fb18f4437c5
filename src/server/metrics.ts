import { sql } from 'kysely';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Backend } from '#api/backend.ts';
import { countOf } from '#api/db/paging.ts';
import { serverDb } from './tables.ts';

export type Metrics = ReturnType<typeof createMetrics>;

/** No label names a tenant, a tool or a person. */
export function createMetrics({ db, changes }: Backend) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });

  // Metrics matter most during an outage, so a gauge that cannot be read must not fail the rest.
  const gauge = (name: string, help: string, read: () => Promise<number>) =>
    new Gauge({
      name,
      help,
      registers,
      async collect() {
        this.set(await read().catch(() => NaN));
      },
    });
  gauge('countersign_approvals_pending', 'Approvals that wait for a decision', async () => {
    const total = sql<number>`coalesce(sum(count), 0)`.as('total');
    return (
      await db.selectFrom('approval_totals').select(total).where('open', '=', 1).executeTakeFirstOrThrow()
    ).total;
  });
  gauge('countersign_deliveries_pending', 'Deliveries that are yet to be sent or retried', () =>
    countOf(serverDb(db).selectFrom('deliveries').where('due_at', 'is not', null)),
  );
  gauge(
    'countersign_waiting_connections',
    "This node's open streams and waiting agents",
    async () => changes.waiting,
  );

  return {
    registry,
    requests: new Histogram({
      name: 'countersign_http_request_duration_seconds',
      help: 'Time until the answer begins',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
      registers,
    }),
    deliveries: new Counter({
      name: 'countersign_delivery_attempts_total',
      help: "This node's attempts to send a webhook, a Slack message or an email",
      labelNames: ['kind', 'outcome'],
      registers,
    }),
  };
}
