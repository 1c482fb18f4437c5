import type { LoggedEvent } from '#core/event.ts';
import type { noticeOf } from '#core/open-approval.ts';

export const TEST_EVENT = 'webhook.tested';

type Notice = ReturnType<typeof noticeOf>;

export function typeOf(action: string): string {
  return action === 'approval.required' ? 'approval.requested' : action;
}

function linkTo({ approval_id }: LoggedEvent, siteUrl: string): string {
  return approval_id ? `${siteUrl}/approvals/${approval_id}` : siteUrl;
}

/** In the shape that Standard Webhooks recommends. No event that is sent holds arguments. */
export function webhookPayload(tenantId: string, event: LoggedEvent, siteUrl: string) {
  const { action, at, seq, approval_id, run_id, tool, data } = event;
  const approval = approval_id && { approval_id, tool, url: linkTo(event, siteUrl) };
  return {
    type: typeOf(action),
    timestamp: at,
    data: { ...approval, run_id, ...data, tenant_id: tenantId, seq },
  };
}

function wordsOf(event: LoggedEvent): { title: string; lines: string[] } {
  if (event.action === TEST_EVENT)
    return { title: 'A test from Countersign', lines: ['New and escalated requests will arrive here.'] };
  const { display_name, agent_id, risk, assignee_role, expires_at } = event.data as Notice;
  return {
    title: `${event.action === 'approval.escalated' ? 'Escalated' : 'Approval needed'}: ${display_name}`,
    lines: [
      `${agent_id} wants to run ${event.tool}.`,
      `Risk: ${risk}. Needs: ${assignee_role} or higher. Expires: ${expires_at.slice(0, 16).replace('T', ' ')} UTC.`,
    ],
  };
}

export function emailOf(event: LoggedEvent, siteUrl: string) {
  const { title, lines } = wordsOf(event);
  return { subject: title, text: `${lines.join('\n')}\n\nReview it: ${linkTo(event, siteUrl)}\n` };
}

const SLACK_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Agents choose their own names and their tools', so those go as plain text that can mention or link nothing. */
export function slackMessageOf(event: LoggedEvent, siteUrl: string) {
  const { title, lines } = wordsOf(event);
  const escape = (text: string) => text.replace(/[&<>]/g, (sign) => SLACK_ESCAPES[sign] ?? sign);
  return {
    text: escape(title),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      {
        type: 'section',
        text: { type: 'plain_text', text: escape([title, ...lines].join('\n')), emoji: false },
      },
      {
        type: 'section',
        text: { type: 'mrkdwn', text: `<${linkTo(event, siteUrl)}|Review in Countersign>` },
      },
    ],
  };
}
