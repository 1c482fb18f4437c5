import * as z from 'zod';
import { nameField, timeField } from './fields.ts';
import { APPROVER_ROLES } from './roles.ts';
import { WEBHOOK_EVENTS } from './webhook-events.ts';

const events = z.array(z.enum(WEBHOOK_EVENTS)).min(1, 'Choose at least one').max(WEBHOOK_EVENTS.length);
const roles = z
  .array(z.enum(APPROVER_ROLES))
  .min(1, 'Choose at least one')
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
  failing: z.boolean().describe('Whether the last attempt to deliver failed'),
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
export type Delivery = z.infer<typeof deliverySchema>;
