import { once } from 'node:events';
import type { Transporter } from 'nodemailer';
import { Webhook } from 'standardwebhooks';
import { toEvent } from '#api/events/log.ts';
import { membersOf } from '../access/members.ts';
import type { Site } from '../site.ts';
import { emailOf, slackMessageOf, webhookPayload } from './messages.ts';
import { SEND_TIMEOUT_MS, type Attempt, type Leased } from './outbox.ts';
import { postJson } from './post.ts';

function attemptOf(status: number): Attempt {
  const redirected = status >= 300 && status < 400 ? ': redirects are not followed' : '';
  return {
    status: status >= 200 && status < 300 ? 'delivered' : 'failed',
    outcome: `HTTP ${status}${redirected}`,
  };
}

export function createSender({ backend, settings, url }: Site) {
  const allowed = settings.ALLOW_PRIVATE_WEBHOOKS;
  let mailer: Promise<Transporter> | undefined;

  /** Why nobody should be told any more, if so. */
  async function whyNeedless({
    webhook,
    delivery: { approval_id, recipient },
  }: Leased): Promise<string | undefined> {
    if (
      recipient &&
      !(await membersOf(backend, webhook.tenant_id)
        .select('id')
        .where('email', '=', recipient)
        .executeTakeFirst())
    )
      return 'No longer a member';
    if (!approval_id) return undefined;
    const approval = await backend.db
      .selectFrom('approvals')
      .select('open')
      .where('id', '=', approval_id)
      .executeTakeFirst();
    return approval?.open ? undefined : 'No longer pending';
  }

  async function deliver(leased: Leased, signal: AbortSignal): Promise<Attempt> {
    const { webhook, delivery } = leased;
    const event = toEvent(leased.event);
    if (webhook.kind === 'webhook') {
      const body = JSON.stringify(webhookPayload(webhook.tenant_id, event, url));
      const now = new Date();
      const headers = {
        'webhook-id': delivery.id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(webhook.secret).sign(delivery.id, now, body),
      };
      return attemptOf(await postJson(webhook.url, body, { headers, allowed, signal }));
    }

    const needless = await whyNeedless(leased);
    if (needless) return { status: 'skipped', outcome: needless };
    if (webhook.kind === 'slack')
      return attemptOf(
        await postJson(webhook.url, JSON.stringify(slackMessageOf(event, url)), { allowed, signal }),
      );

    mailer ??= import('nodemailer').then(({ createTransport }) => createTransport(settings.SMTP_URL));
    await (
      await mailer
    ).sendMail({
      ...emailOf(event, url),
      from: settings.MAIL_FROM,
      to: delivery.recipient ?? undefined,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    return { status: 'delivered', outcome: 'Accepted by the mail server' };
  }

  /** Never rejects, and always ends within the lease. */
  return async (leased: Leased): Promise<Attempt> => {
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const timedOut = once(signal, 'abort').then((): Attempt => ({
      status: 'failed',
      outcome: 'No answer in time',
    }));
    return Promise.race([timedOut, deliver(leased, signal)]).catch((error: NodeJS.ErrnoException) => ({
      status: 'failed',
      // A code says enough, where a message may quote what the other side sent.
      outcome: error.code ?? error.message,
    }));
  };
}
