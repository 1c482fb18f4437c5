import { randomBytes } from 'node:crypto';
import type { Backend } from '#api/backend.ts';
import type { Db } from '#api/db/tables.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { newId } from '#api/ids.ts';
import { found } from '#api/refused.ts';
import { APPROVER_ROLES } from '#core/roles.ts';
import { NOTICE_EVENTS, WEBHOOK_EVENTS } from '#core/webhook-events.ts';
import { serverDb, type WebhookRow } from '../tables.ts';

export function webhooksOf(db: Db, tenantId: string) {
  return serverDb(db).selectFrom('webhooks').where('tenant_id', '=', tenantId);
}

export async function getWebhook(db: Db, tenantId: string, id: string): Promise<WebhookRow> {
  return found(
    await webhooksOf(db, tenantId).selectAll().where('id', '=', id).executeTakeFirst(),
    'webhook',
    id,
  );
}

type NewWebhook = Pick<WebhookRow, 'tenant_id' | 'kind' | 'name' | 'url' | 'event_seq'> & {
  events?: string[];
  roles?: string[];
};

export async function createWebhook(
  tx: Transaction,
  { events, roles, ...webhook }: NewWebhook,
): Promise<WebhookRow> {
  const signed = webhook.kind === 'webhook';
  const row: WebhookRow = {
    ...webhook,
    id: newId('whk'),
    secret: signed ? `whsec_${randomBytes(32).toString('base64')}` : '',
    events: JSON.stringify(events ?? (signed ? WEBHOOK_EVENTS : NOTICE_EVENTS)),
    roles: JSON.stringify(roles ?? APPROVER_ROLES),
    enabled: 1,
    failing: 0,
    created_at: tx.now,
  };
  await serverDb(tx.db).insertInto('webhooks').values(row).execute();
  return row;
}

/** With SMTP set up, every tenant gets email without asking: from now on, or from its first event. */
export async function addEmailChannels(backend: Backend, from: 'now' | 'the start'): Promise<void> {
  const lacking = (db: Db) =>
    serverDb(db)
      .selectFrom('tenants')
      .select(['id', 'event_seq'])
      .where('id', 'not in', (row) =>
        row.selectFrom('webhooks').select('tenant_id').where('kind', '=', 'email'),
      )
      .execute();
  if ((await lacking(backend.db)).length === 0) return;
  await backend.write(async (tx) => {
    for (const tenant of await lacking(tx.db)) {
      const event_seq = from === 'now' ? tenant.event_seq : 0;
      await createWebhook(tx, { tenant_id: tenant.id, kind: 'email', name: 'Email', url: '', event_seq });
    }
  });
}
