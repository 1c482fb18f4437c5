import { useState } from 'react';
import { rankOf, type Role } from '#core/roles.ts';
import { capitalised } from '#core/text/capitalised.ts';
import { useMe } from '#console/data/me.ts';
import { Field, Select } from './field.tsx';

const POWERS: Record<Role, string> = {
  agent: 'Registers tools and drives runs. It can never decide.',
  viewer: 'Reads requests, runs and the audit log.',
  reviewer: 'Decides everyday requests.',
  manager: 'Also decides the requests that need a manager.',
  admin: 'Also manages policies, agents, members, keys and webhooks.',
  owner: 'Can do everything, and make other owners.',
};

/** Whether to offer handing out or taking away a role. The backend has the last word. */
export function useMayHandOut(): (role: Role) => boolean {
  const me = useMe();
  return (role) => me !== undefined && rankOf(role) <= rankOf(me.role);
}

export function RoleField({ roles, initial }: { roles: readonly Role[]; initial: Role }) {
  const [role, setRole] = useState(initial);
  const offered = roles.filter(useMayHandOut());
  return (
    <Field label="Role" hint={POWERS[role]}>
      {(control) => (
        <Select
          {...control}
          name="role"
          value={role}
          onChange={({ target }) => setRole(target.value as Role)}
        >
          {offered.map((option) => (
            <option key={option} value={option}>
              {capitalised(option)}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
