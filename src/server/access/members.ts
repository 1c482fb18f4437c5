import { sql } from 'kysely';
import * as z from 'zod';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { newId } from '#api/ids.ts';
import { found, refuse } from '#api/refused.ts';
import type { Actor } from '#core/event.ts';
import type { Principal } from '#core/principal.ts';
import type { Rank } from '#core/roles.ts';
import { isoTime } from '#core/time.ts';
import { serverDb, type MemberRow } from '../tables.ts';
import { requireAuthority } from './authority.ts';
import { restrictHandedOut } from './keys.ts';
import { OPERATOR_ID } from './operator.ts';

export const emailField = z.string().trim().toLowerCase().max(254).pipe(z.email('Must be an email address'));

export function membersOf({ db }: Pick<Transaction, 'db'>, tenantId: string) {
  return serverDb(db).selectFrom('members').where('tenant_id', '=', tenantId);
}

const audited = ({ id, email, name, role }: MemberRow) => ({ member_id: id, email, name, role });

/** Without a password they sign in through the identity provider alone. `by` is absent if they joined themselves. */
export async function addMember(
  tx: Transaction,
  person: Pick<MemberRow, 'tenant_id' | 'email' | 'name' | 'role'>,
  passwordHash: string | undefined,
  by?: Actor,
): Promise<MemberRow> {
  const db = serverDb(tx.db);
  const { email, name } = person;
  if (await db.selectFrom('members').select('id').where('email', '=', email).executeTakeFirst())
    refuse('CONFLICT', `${email} has an account already.`);

  // Someone who comes back keeps their id, so that leaving is no way to vote twice.
  const { id } = await db
    .insertInto('auth_users')
    .values({ id: newId('usr'), name, email, emailVerified: sql.lit(true), ...datedNow(tx) })
    .onConflict((conflict) => conflict.column('email').doUpdateSet({ name }))
    .returning('id')
    .executeTakeFirstOrThrow();
  await resetSignIn(tx, id, passwordHash);

  const member = { ...person, id, created_at: tx.now };
  await db.insertInto('members').values(member).execute();
  await db
    .deleteFrom('invitations')
    .where('tenant_id', '=', member.tenant_id)
    .where('email', '=', email)
    .execute();
  // Each start has printed a link that creates the first owner. All of them end here.
  if (member.role === 'owner') await db.deleteFrom('invitations').where('email', 'is', null).execute();
  emit(tx, member.tenant_id, { action: 'member.added', by: by ?? member, data: audited(member) });
  return member;
}

function datedNow({ now }: Transaction) {
  return { createdAt: isoTime(now), updatedAt: isoTime(now) };
}

/** Ends every session and way of signing in, but for the password and the session given. */
async function resetSignIn(
  tx: Transaction,
  userId: string,
  password?: string,
  keptToken = '',
): Promise<void> {
  const db = serverDb(tx.db);
  await db.deleteFrom('auth_sessions').where('userId', '=', userId).where('token', '<>', keptToken).execute();
  await db.deleteFrom('auth_accounts').where('userId', '=', userId).execute();
  if (!password) return;
  await db
    .insertInto('auth_accounts')
    .values({
      id: newId('acc'),
      userId,
      providerId: 'credential',
      accountId: userId,
      password,
      ...datedNow(tx),
    })
    .execute();
}

export async function setPassword(
  tx: Transaction,
  by: Actor,
  member: MemberRow,
  passwordHash: string,
  keptToken?: string,
): Promise<void> {
  await resetSignIn(tx, member.id, passwordHash, keptToken);
  emit(tx, member.tenant_id, { action: 'member.password_changed', by, data: audited(member) });
}

/** Gives a member another role, or with `null` removes them. Their keys and invitations follow. */
export async function changeMember(
  tx: Transaction,
  by: Principal,
  id: string,
  role: Rank | null,
): Promise<MemberRow> {
  const members = membersOf(tx, by.tenant_id).selectAll();
  const before = found(await members.where('id', '=', id).executeTakeFirst(), 'member', id);
  requireAuthority(by, before.role);
  if (role) requireAuthority(by, role);
  if (role === before.role) return before;
  if (before.role === 'owner' && by.id !== OPERATOR_ID) {
    const another = await members.where('role', '=', 'owner').where('id', '<>', id).executeTakeFirst();
    if (!another) refuse('CONFLICT', `${before.name} is the only owner. Make someone else an owner first.`);
  }

  const member = { ...before, role: role ?? before.role };
  if (role) {
    await serverDb(tx.db).updateTable('members').set({ role }).where('id', '=', id).execute();
    emit(tx, by.tenant_id, {
      action: 'member.updated',
      by,
      data: { ...audited(member), before: before.role },
    });
  } else {
    await serverDb(tx.db).deleteFrom('members').where('id', '=', id).execute();
    await resetSignIn(tx, id);
    emit(tx, by.tenant_id, { action: 'member.removed', by, data: audited(member) });
  }
  await restrictHandedOut(tx, by, id, role);
  return member;
}
