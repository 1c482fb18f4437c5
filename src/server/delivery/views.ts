import { isoTime } from '#core/time.ts';
import type { Delivery, Webhook } from '#core/webhook.ts';
import type { DeliveryRow, WebhookRow } from '../tables.ts';

export function toWebhook(row: WebhookRow): Webhook {
  return {
    id: row.id,
    kind: row.kind,
    name: row.name,
    host: URL.parse(row.url)?.host ?? '',
    events: JSON.parse(row.events) as Webhook['events'],
    roles: JSON.parse(row.roles) as Webhook['roles'],
    enabled: row.enabled === 1,
    failing: row.failing === 1,
    created_at: isoTime(row.created_at),
  };
}

export function toDelivery(row: DeliveryRow): Delivery {
  const { id, type, approval_id, recipient, status, attempts, outcome, due_at } = row;
  const next_attempt_at = due_at === null ? null : isoTime(due_at);
  return {
    id,
    type,
    approval_id,
    recipient,
    status,
    attempts,
    outcome,
    next_attempt_at,
    created_at: isoTime(row.created_at),
  };
}
