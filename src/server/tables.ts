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

export interface InvitationRow {
  id: string;
  tenant_id: string;
  /** Absent from the link that creates the first owner. */
  email: string | null;
  role: Rank;
  hash: string;
  created_by: string;
  created_by_name: string;
  created_at: number;
  expires_at: number;
}

export interface WebhookRow {
  id: string;
  tenant_id: string;
  kind: 'webhook' | 'slack' | 'email';
  name: string;
  url: string;
  secret: string;
  /** JSON arrays: the event types that it gets, and the assignee roles whose requests it is told of. */
  events: string;
  roles: string;
  enabled: number;
  failing: number;
  /** The last `seq` of the tenant's log that has been turned into deliveries. */
  event_seq: number;
  created_at: number;
}

export interface DeliveryRow {
  id: string;
  webhook_id: string;
  event_seq: number;
  type: string;
  approval_id: string | null;
  /** For an email. */
  recipient: string | null;
  status: 'pending' | 'delivered' | 'failed' | 'skipped';
  /** When it is next to be tried. While a node is sending it: when others may take over. */
  due_at: number | null;
  attempts: number;
  /** Since it was queued or replayed. */
  failures: number;
  attempted_at: number | null;
  /** How the last attempt went, in words. */
  outcome: string | null;
  created_at: number;
}

/** Better Auth's records are dated in ISO text in SQLite, and in `timestamptz` in PostgreSQL. */
interface AuthRow {
  id: string;
  createdAt: string;
  updatedAt: string;
}

export type ServerTables = {
  secrets: { name: string; value: string };
  auth_users: AuthRow & { name: string; email: string; emailVerified: boolean };
  auth_accounts: AuthRow & { userId: string; providerId: string; accountId: string; password: string | null };
  auth_sessions: AuthRow & { userId: string; token: string; expiresAt: string | Date };
  auth_verifications: AuthRow & { expiresAt: string | Date };
  sign_in_attempts: { subject: string; attempts: number; resets_at: number };
  members: MemberRow;
  invitations: InvitationRow;
  api_keys: KeyRow;
  webhooks: WebhookRow;
  deliveries: DeliveryRow;
};

/** The same connection or transaction, seen with the server's tables too. */
export function serverDb(db: Db) {
  return db.$extendTables<ServerTables>();
}
