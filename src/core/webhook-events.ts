export const WEBHOOK_EVENTS = [
  'approval.requested',
  'approval.resolved',
  'approval.escalated',
  'run.completed',
  'run.failed',
  'run.cancelled',
] as const;

export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

/** Those that ask a person to look, and so go to Slack and email. */
export const NOTICE_EVENTS: WebhookEvent[] = ['approval.requested', 'approval.escalated'];
