import * as z from 'zod';
import { countOf, toPage } from '#api/db/paging.ts';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { route } from '#api/http/route.ts';
import { found } from '#api/refused.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { deliverySchema } from '#core/webhook.ts';
import { serverDb } from '../tables.ts';
import { toDelivery } from './views.ts';
import { getWebhook } from './webhooks.ts';

/** Audits a replay, and returns the update that queues the webhook's deliveries, for the caller to narrow. */
async function replayOf(tx: Transaction, by: Principal, webhookId: string, delivery_id?: string) {
  const { id, name } = await getWebhook(tx.db, by.tenant_id, webhookId);
  emit(tx, by.tenant_id, { action: 'webhook.replayed', by, data: { webhook_id: id, name, delivery_id } });
  return serverDb(tx.db)
    .updateTable('deliveries')
    .set({ status: 'pending', due_at: tx.now, failures: 0 })
    .where('webhook_id', '=', id);
}

export const deliveryRoutes = [
  route({
    method: 'get',
    path: '/v1/webhooks/:id/deliveries',
    summary: "List a webhook's deliveries, newest first",
    access: 'admin',
    query: pageQuery.extend({ status: deliverySchema.shape.status.optional() }),
    response: pageOf(deliverySchema),
    async handle({ backend, principal, params, query: { limit, cursor, status } }) {
      const { id } = await getWebhook(backend.db, principal.tenant_id, params.id);
      const all = serverDb(backend.db).selectFrom('deliveries').where('webhook_id', '=', id);
      const wanted = status ? all.where('status', '=', status) : all;
      const rows = await (cursor ? wanted.where('id', '<', cursor) : wanted)
        .selectAll()
        .orderBy('id', 'desc')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, await countOf(wanted), (row) => row.id, toDelivery);
    },
  }),

  route({
    method: 'post',
    path: '/v1/webhooks/:id/deliveries/:delivery_id/replay',
    summary: 'Send a delivery again, now, with the same id',
    access: 'admin',
    response: deliverySchema,
    handle: ({ backend, principal, params: { id, delivery_id } }) =>
      backend.write(async (tx) => {
        const replay = await replayOf(tx, principal, id, delivery_id);
        const row = await replay.where('id', '=', delivery_id).returningAll().executeTakeFirst();
        return toDelivery(found(row, 'delivery', delivery_id));
      }),
  }),

  route({
    method: 'post',
    path: '/v1/webhooks/:id/replay',
    summary: 'Send every delivery that was given up on again',
    access: 'admin',
    response: z.object({ replayed: z.int() }),
    handle: ({ backend, principal, params }) =>
      backend.write(async (tx) => {
        const replay = await replayOf(tx, principal, params.id);
        const { numUpdatedRows } = await replay.where('status', '=', 'failed').executeTakeFirstOrThrow();
        return { replayed: Number(numUpdatedRows) };
      }),
  }),
];
