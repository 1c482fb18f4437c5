import { perStatement } from '#api/db/chunks.ts';
import type { EventRow } from '#api/db/tables.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { eventsOf } from '#api/events/log.ts';
import { newId } from '#api/ids.ts';
import { getTenant } from '#api/tenants/tenants.ts';
import { APPROVER_ROLES, rankOf, type Rank } from '#core/roles.ts';
import { membersOf } from '../access/members.ts';
import { serverDb, type DeliveryRow, type MemberRow, type WebhookRow } from '../tables.ts';
import { TEST_EVENT, typeOf } from './messages.ts';

const EVENTS_PER_ROUND = 1000;

/** Those of the assignee role; where nobody has it, those of the nearest role above. */
export function recipientsOf(members: Pick<MemberRow, 'email' | 'role'>[], assignee: Rank): string[] {
  const role = APPROVER_ROLES.find(
    (role) => rankOf(role) >= rankOf(assignee) && members.some((member) => member.role === role),
  );
  return members.filter((member) => member.role === role).map((member) => member.email);
}

/**
 * Turns the log, from the webhook's cursor on, into deliveries. An event is stored with the change that
 * it tells of, and the cursor moves with the deliveries, so a crash at any point loses and repeats none.
 */
export async function enqueue(tx: Transaction, webhook: WebhookRow): Promise<void> {
  const { event_seq: last } = await getTenant(tx.db, webhook.tenant_id);
  const upTo = Math.min(last, webhook.event_seq + EVENTS_PER_ROUND);
  if (upTo === webhook.event_seq) return;
  const events = await eventsOf(tx.db, webhook.tenant_id)
    .select(['seq', 'action', 'approval_id', 'principal', 'data'])
    .where('seq', '>', webhook.event_seq)
    .where('seq', '<=', upTo)
    .orderBy('seq')
    .execute();
  const members =
    webhook.kind === 'email' ? await membersOf(tx, webhook.tenant_id).selectAll().execute() : undefined;
  const [types, roles] = [JSON.parse(webhook.events) as string[], JSON.parse(webhook.roles) as Rank[]];

  function addresseesOf({ action, principal, data }: Pick<EventRow, 'action' | 'principal' | 'data'>) {
    if (action !== TEST_EVENT && !types.includes(typeOf(action))) return [];
    const { webhook_id, assignee_role } = JSON.parse(data) as { webhook_id?: string; assignee_role?: Rank };
    if (action === TEST_EVENT ? webhook_id !== webhook.id : assignee_role && !roles.includes(assignee_role))
      return [];
    if (!members) return [null];
    return assignee_role
      ? recipientsOf(members, assignee_role)
      : members.filter(({ id }) => id === principal).map(({ email }) => email);
  }

  const rows = events.flatMap((event) =>
    addresseesOf(event).map((recipient): DeliveryRow => ({
      id: newId('msg'),
      webhook_id: webhook.id,
      event_seq: event.seq,
      type: typeOf(event.action),
      approval_id: event.approval_id,
      recipient,
      status: 'pending',
      due_at: tx.now,
      attempts: 0,
      failures: 0,
      attempted_at: null,
      outcome: null,
      created_at: tx.now,
    })),
  );
  const db = serverDb(tx.db);
  for (const chunk of perStatement(rows)) await db.insertInto('deliveries').values(chunk).execute();
  await db.updateTable('webhooks').set({ event_seq: upTo }).where('id', '=', webhook.id).execute();
}
