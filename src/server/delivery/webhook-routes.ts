import * as z from 'zod';
import { countOf, toPage } from '#api/db/paging.ts';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { route } from '#api/http/route.ts';
import { refuse } from '#api/refused.ts';
import { getTenant } from '#api/tenants/tenants.ts';
import type { NewEvent } from '#core/event.ts';
import { pageOf } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { NOTICE_EVENTS } from '#core/webhook-events.ts';
import { webhookInputSchema, webhookPatchSchema, webhookSchema, type Webhook } from '#core/webhook.ts';
import type { Site } from '../site.ts';
import { serverDb, type WebhookRow } from '../tables.ts';
import { PrivateAddress, resolveAllowed } from './addresses.ts';
import { TEST_EVENT } from './messages.ts';
import { toWebhook } from './views.ts';
import { createWebhook, getWebhook, webhooksOf } from './webhooks.ts';

const MAX_WEBHOOKS = 50;

function audit(tx: Transaction, by: Principal, action: NewEvent['action'], row: WebhookRow): Webhook {
  const webhook = toWebhook(row);
  const { id, created_at: _created, failing: _failing, ...terms } = webhook;
  emit(tx, by.tenant_id, { action, by, data: { webhook_id: id, ...terms } });
  return webhook;
}

function requireFitting(kind: Webhook['kind'], events: Webhook['events'] = []): void {
  if (kind !== 'webhook' && !events.every((event) => NOTICE_EVENTS.includes(event)))
    refuse('INVALID_REQUEST', `Slack and email take only ${NOTICE_EVENTS.join(' and ')}.`);
}

/** An early word for the admin. Each send checks again, so a name that does not resolve yet may pass. */
async function requirePublic({ settings }: Site, url: string): Promise<void> {
  await resolveAllowed(new URL(url), settings.ALLOW_PRIVATE_WEBHOOKS).catch((error: unknown) => {
    if (error instanceof PrivateAddress)
      refuse('INVALID_REQUEST', error.message, { errors: [{ path: '/url', message: error.message }] });
  });
}

export const webhookRoutes = (site: Site) => [
  route({
    method: 'get',
    path: '/v1/webhooks',
    summary: 'List the webhooks, Slack channels and email',
    access: 'admin',
    response: pageOf(webhookSchema),
    async handle({ backend, principal }) {
      const all = await webhooksOf(backend.db, principal.tenant_id).selectAll().orderBy('id').execute();
      const rows = all.filter(({ kind }) => kind !== 'email' || site.settings.SMTP_URL);
      return toPage(rows, rows.length, rows.length, (row) => row.id, toWebhook);
    },
  }),

  route({
    method: 'post',
    path: '/v1/webhooks',
    summary: 'Add a webhook or a Slack channel. Only this answer shows the signing secret',
    access: 'admin',
    body: webhookInputSchema,
    response: webhookSchema.extend({ secret: z.string().optional() }),
    status: 201,
    async handle({ backend, principal, body }) {
      const { tenant_id } = principal;
      requireFitting(body.kind, body.events);
      await requirePublic(site, body.url);
      return backend.write(async (tx) => {
        if ((await countOf(webhooksOf(tx.db, tenant_id))) >= MAX_WEBHOOKS)
          refuse('CONFLICT', `A tenant has at most ${MAX_WEBHOOKS} webhooks.`);
        const { event_seq } = await getTenant(tx.db, tenant_id);
        const row = await createWebhook(tx, {
          ...body,
          name: body.name ?? new URL(body.url).host,
          tenant_id,
          event_seq,
        });
        return { ...audit(tx, principal, 'webhook.created', row), secret: row.secret || undefined };
      });
    },
  }),

  route({
    method: 'patch',
    path: '/v1/webhooks/:id',
    summary: 'Change or pause a webhook. When resumed it catches up',
    access: 'admin',
    body: webhookPatchSchema,
    response: webhookSchema,
    async handle({ backend, principal, params, body: { events, roles, enabled, ...texts } }) {
      if (texts.url) await requirePublic(site, texts.url);
      return backend.write(async (tx) => {
        const row = { ...(await getWebhook(tx.db, principal.tenant_id, params.id)), ...texts };
        requireFitting(row.kind, events);
        if (row.kind === 'email' && texts.url) refuse('INVALID_REQUEST', 'Email has no URL.');
        if (events) row.events = JSON.stringify(events);
        if (roles) row.roles = JSON.stringify(roles);
        if (enabled !== undefined) row.enabled = Number(enabled);
        await serverDb(tx.db).updateTable('webhooks').set(row).where('id', '=', row.id).execute();
        return audit(tx, principal, 'webhook.updated', row);
      });
    },
  }),

  route({
    method: 'delete',
    path: '/v1/webhooks/:id',
    summary: 'Delete a webhook and its deliveries',
    access: 'admin',
    response: webhookSchema,
    handle: ({ backend, principal, params }) =>
      backend.write(async (tx) => {
        const row = await getWebhook(tx.db, principal.tenant_id, params.id);
        if (row.kind === 'email') refuse('CONFLICT', 'Email can be paused, but not deleted.');
        await serverDb(tx.db).deleteFrom('deliveries').where('webhook_id', '=', row.id).execute();
        await serverDb(tx.db).deleteFrom('webhooks').where('id', '=', row.id).execute();
        return audit(tx, principal, 'webhook.deleted', row);
      }),
  }),

  route({
    method: 'post',
    path: '/v1/webhooks/:id/test',
    summary: 'Send a test message. An email goes to the member who asks',
    access: 'admin',
    response: webhookSchema,
    handle: ({ backend, principal, params }) =>
      backend.write(async (tx) =>
        audit(tx, principal, TEST_EVENT, await getWebhook(tx.db, principal.tenant_id, params.id)),
      ),
  }),
];
