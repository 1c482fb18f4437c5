import { Webhook } from 'standardwebhooks';
import { CountersignError } from '#core/answer.ts';
import { parseJson } from '#core/json/parse.ts';
import type { JsonObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';

export interface WebhookEvent {
  type: string;
  timestamp: string;
  data: JsonObject;
}

/**
 * The event in a delivery. Throws `UNAUTHENTICATED` unless `secret` signed it in the last five minutes.
 * `body` must be as it arrived, not parsed and written again.
 */
export function verifyWebhook(
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
  secret: string,
): WebhookEvent {
  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const webhook = new Webhook(secret);
  try {
    webhook.verify(text, Object.fromEntries(entries.map(([name, value = '']) => [name, String(value)])));
  } catch (cause) {
    throw new CountersignError('UNAUTHENTICATED', `This webhook cannot be trusted: ${messageOf(cause)}.`, {
      cause,
    });
  }
  return parseJson(text) as unknown as WebhookEvent;
}
