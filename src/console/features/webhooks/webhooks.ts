import { Mail, MessageSquare, Webhook as WebhookIcon } from 'lucide-react';
import type { Page } from '#core/fields.ts';
import { APPROVER_ROLES } from '#core/roles.ts';
import { SECOND } from '#core/time.ts';
import { WEBHOOK_EVENTS } from '#core/webhook-events.ts';
import type { Webhook } from '#core/webhook.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';

export const KINDS = {
  webhook: { label: 'Signed webhook', icon: WebhookIcon },
  slack: { label: 'Slack', icon: MessageSquare },
  email: { label: 'Email', icon: Mail },
};

/** An attempt to deliver is no event of the log, so screens that show attempts ask again by themselves. */
export const FRESHNESS = { liveOn: eventsAbout('webhook'), pollMs: () => 2 * SECOND };

export function useWebhooks() {
  return usePages<Page<Webhook>>('/v1/webhooks', {}, FRESHNESS);
}

export function describeWebhook({ host, events, roles }: Webhook): string {
  const told = events.length === WEBHOOK_EVENTS.length ? 'every event' : events.join(', ');
  const whose = roles.length < APPROVER_ROLES.length && `for ${roles.join(', ')}`;
  return [host, told, whose].filter(Boolean).join(' · ');
}
