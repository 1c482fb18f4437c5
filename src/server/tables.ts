import type { Rank, Role } from '#core/roles.ts';
import type { Db } from '#api/db/tables.ts';

export interface MemberRow {
  /** The id of their sign-in, which stays the same if they leave and are invited again. */
  id: string;
  tenant_id: string;
  email: string;
  name: string;
  role: Rank;
  created_at: number;
}

export interface KeyRow {
  id: string;
  tenant_id: string;
  name: string;
  role: Role;
  hash: string;
  /** The key's first characters, to tell it from others. */
  hint: string;
  /** The member that it counts as; or, at the root of keys made on the command line, `apikey:<id>`. */
  person_id: string;
  created_by: string;
  created_by_name: string;
  created_at: number;
  revoked_at: number | null;
}

export type ServerTables = {
  members: MemberRow;
  api_keys: KeyRow;
};

/** The same connection or transaction, seen with the server's tables too. */
export function serverDb(db: Db) {
  return db.$extendTables<ServerTables>();
}
