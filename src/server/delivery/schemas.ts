import * as z from 'zod';
import { nameField, timeField } from '#core/fields.ts';
import { APPROVER_ROLES } from '#core/roles.ts';
import { isoTime } from '#core/time.ts';
import { WEBHOOK_EVENTS } from '#core/webhook-events.ts';
import type { DeliveryRow, WebhookRow } from '../tables.ts';

const events = z.array(z.enum(WEBHOOK_EVENTS)).min(1).max(WEBHOOK_EVENTS.length);
const roles = z
  .array(z.enum(APPROVER_ROLES))
  .min(1)
  .max(APPROVER_ROLES.length)
  .describe('It is told of new and escalated requests only when they are assigned to one of these');
const name = z.string().trim().pipe(nameField);
const url = z
  .url({ protocol: /^https?$/, normalize: true, error: 'Must be a URL that begins with https:// or http://' })
  .max(2000);

export const webhookInputSchema = z.strictObject({
  kind: z.enum(['webhook', 'slack']).default('webhook'),
  url,
  name: name.optional(),
  events: events.optional(),
  roles: roles.optional(),
});

export const webhookPatchSchema = z
  .strictObject({ name, url, events, roles, enabled: z.boolean() })
  .partial();

export const webhookSchema = z.object({
  id: z.string(),
  kind: z.enum(['webhook', 'slack', 'email']),
  name: z.string(),
  host: z.string().describe('Of its URL. The rest may hold a secret, and is never shown'),
  events,
  roles,
  enabled: z.boolean(),
  created_at: timeField,
});

export const deliverySchema = z.object({
  id: z.string().describe('Sent as `webhook-id`, the same in every attempt'),
  type: z.string(),
  approval_id: z.string().nullable(),
  recipient: z.string().nullable(),
  status: z.enum(['pending', 'delivered', 'failed', 'skipped']),
  attempts: z.int(),
  outcome: z.string().nullable().describe('How the last attempt went'),
  next_attempt_at: timeField.nullable(),
  created_at: timeField,
});

export type Webhook = z.infer<typeof webhookSchema>;
export type WebhookInput = z.infer<typeof webhookInputSchema>;
export type Delivery = z.infer<typeof deliverySchema>;

export function toWebhook(row: WebhookRow): Webhook {
  return {
    id: row.id,
    kind: row.kind,
    name: row.name,
    host: URL.parse(row.url)?.host ?? '',
    events: JSON.parse(row.events) as Webhook['events'],
    roles: JSON.parse(row.roles) as Webhook['roles'],
    enabled: row.enabled === 1,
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
