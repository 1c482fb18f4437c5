import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Backend } from '#api/backend.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { checked } from '#api/http/input.ts';
import { found } from '#api/refused.ts';
import { nameField } from '#core/fields.ts';
import type { Rank, Role } from '#core/roles.ts';
import { hashPassword, passwordField } from '../sign-in/passwords.ts';
import { sqlitePath, withBackend, type Location } from '../storage.ts';
import { serverDb } from '../tables.ts';
import { activeKeys, createKey, keyInputSchema, revokeKey } from './keys.ts';
import { addMember, changeMember, emailField, setPassword } from './members.ts';
import { operatorIn, operatorOf } from './operator.ts';
import { hashToken } from './tokens.ts';

async function memberByEmail({ db }: Transaction, typed: string) {
  const email = checked(emailField, typed);
  const query = serverDb(db).selectFrom('members').selectAll().where('email', '=', email);
  return found(await query.executeTakeFirst(), 'member', email);
}

/** What the operator can do to keys and members, beside the database and whether or not a server runs. */
export function accessCommands(location: Location, warn: (message: string) => void) {
  function creating<T>(job: (tx: Transaction) => Promise<T>) {
    // Right before a server's first start. In the wrong folder, it makes a key that no server knows.
    if (!location.databaseUrl && !existsSync(sqlitePath(location)))
      warn(
        `Starting a new database in ${resolve(location.data)}. If your server has one already, name its folder with --data.`,
      );
    return withBackend(location, (backend) => backend.write(job));
  }
  const existing = <T>(work: (backend: Backend) => Promise<T>) =>
    withBackend({ ...location, mustExist: true }, work);
  const changing = <T>(job: (tx: Transaction) => Promise<T>) => existing((backend) => backend.write(job));

  return {
    async createKey(tenant: string, role: Role, name = `${role} key`) {
      const input = checked(keyInputSchema, { name, role });
      return (await creating(async (tx) => createKey(tx, await operatorOf(tx, tenant), input))).key;
    },

    listKeys: () =>
      existing((backend) =>
        activeKeys(backend).select(['id', 'tenant_id', 'role', 'hint', 'name']).orderBy('id').execute(),
      ),

    revokeKey: (idOrKey: string) =>
      changing(async (tx) => {
        const query = activeKeys(tx)
          .selectAll()
          .where((key) => key('id', '=', idOrKey).or('hash', '=', hashToken(idOrKey)));
        const { id, tenant_id } = found(await query.executeTakeFirst(), 'active key', idOrKey);
        return revokeKey(tx, operatorIn(tenant_id), id);
      }),

    async addMember(
      typed: { tenant: string; email: string; role: Rank; name?: string },
      password: string | undefined,
    ) {
      const email = checked(emailField, typed.email);
      const person = {
        tenant_id: typed.tenant,
        email,
        role: typed.role,
        name: checked(nameField, typed.name ?? email),
      };
      const hash = password === undefined ? undefined : await hashPassword(checked(passwordField, password));
      return creating(async (tx) => addMember(tx, person, hash, await operatorOf(tx, typed.tenant)));
    },

    listMembers: () =>
      existing(({ db }) =>
        serverDb(db)
          .selectFrom('members')
          .select(['email', 'tenant_id', 'role', 'name'])
          .orderBy('email')
          .execute(),
      ),

    changeMember: (email: string, role: Rank | null) =>
      changing(async (tx) => {
        const { id, tenant_id } = await memberByEmail(tx, email);
        return changeMember(tx, operatorIn(tenant_id), id, role);
      }),

    async setPassword(email: string, password: string) {
      const hash = await hashPassword(checked(passwordField, password));
      await changing(async (tx) => {
        const member = await memberByEmail(tx, email);
        await setPassword(tx, operatorIn(member.tenant_id), member, hash);
      });
    },
  };
}
