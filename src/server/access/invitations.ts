import type { Backend } from '#api/backend.ts';
import type { Db } from '#api/db/tables.ts';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { newId } from '#api/ids.ts';
import { found, refuse } from '#api/refused.ts';
import type { Principal } from '#core/principal.ts';
import type { Rank } from '#core/roles.ts';
import { DAY } from '#core/time.ts';
import { serverDb, type InvitationRow } from '../tables.ts';
import { requireAuthority } from './authority.ts';
import { membersOf } from './members.ts';
import { DEFAULT_TENANT, operatorOf } from './operator.ts';
import { hashToken, newToken } from './tokens.ts';

const INVITATION_LIFE = 7 * DAY;
const SET_UP_LIFE = DAY;

async function issue(tx: Transaction, by: Principal, email: string | null, role: Rank, lifeMs: number) {
  const token = newToken();
  const row: InvitationRow = {
    id: newId('inv'),
    tenant_id: by.tenant_id,
    email,
    role,
    hash: hashToken(token),
    created_by: by.id,
    created_by_name: by.name,
    created_at: tx.now,
    expires_at: tx.now + lifeMs,
  };
  await serverDb(tx.db).insertInto('invitations').values(row).execute();
  // In the fragment, the token stays out of every proxy's log.
  return { row, path: `/${email ? 'invitation' : 'set-up'}#${token}` };
}

/** Inviting someone again replaces their earlier link. */
export async function invite(tx: Transaction, by: Principal, { email, role }: { email: string; role: Rank }) {
  requireAuthority(by, role);
  if (await membersOf(tx, by.tenant_id).select('id').where('email', '=', email).executeTakeFirst())
    refuse('CONFLICT', `${email} is a member already.`);
  const earlier = invitationsOf(tx.db, by.tenant_id).select('id').where('email', '=', email);
  for (const { id } of await earlier.execute()) await revokeInvitation(tx, by, id);
  emit(tx, by.tenant_id, { action: 'invitation.created', by, data: { email, role } });
  return issue(tx, by, email, role, INVITATION_LIFE);
}

export function invitationsOf(db: Db, tenantId: string) {
  return serverDb(db)
    .selectFrom('invitations')
    .where('tenant_id', '=', tenantId)
    .where('email', 'is not', null);
}

export async function revokeInvitation(tx: Transaction, by: Principal, id: string): Promise<InvitationRow> {
  const query = invitationsOf(tx.db, by.tenant_id).selectAll().where('id', '=', id);
  const row = found(await query.executeTakeFirst(), 'invitation', id);
  requireAuthority(by, row.role);
  await serverDb(tx.db).deleteFrom('invitations').where('id', '=', id).execute();
  emit(tx, by.tenant_id, { action: 'invitation.revoked', by, data: { email: row.email, role: row.role } });
  return row;
}

export async function hasOwner(db: Db): Promise<boolean> {
  const owner = serverDb(db).selectFrom('members').select('id').where('role', '=', 'owner').limit(1);
  return (await owner.executeTakeFirst()) !== undefined;
}

/** The path of a link that creates the first owner, for as long as the server has none. */
export function offerSetUp(backend: Backend): Promise<string | undefined> {
  return backend.write(async (tx) => {
    if (await hasOwner(tx.db)) return undefined;
    return (await issue(tx, await operatorOf(tx, DEFAULT_TENANT), null, 'owner', SET_UP_LIFE)).path;
  });
}

export async function openInvitation(db: Db, token: string, now: number): Promise<InvitationRow> {
  const row = await serverDb(db)
    .selectFrom('invitations')
    .selectAll()
    .where('hash', '=', hashToken(token))
    .where('expires_at', '>', now)
    .executeTakeFirst();
  return row ?? refuse('NOT_FOUND', 'This link has been used, has expired or was withdrawn.');
}
