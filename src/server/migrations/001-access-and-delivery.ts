import type { Dialect } from '#api/db/database.ts';

/** The tables that Better Auth expects. */
function signInTables(dialect: Dialect): string[] {
  const [time, flag] = dialect === 'sqlite' ? ['date', 'integer'] : ['timestamptz', 'boolean'];
  const record = `id text primary key, "createdAt" ${time} not null, "updatedAt" ${time} not null`;
  return [
    `create table auth_users (
      ${record},
      name text not null,
      email text not null unique,
      "emailVerified" ${flag} not null,
      image text)`,
    `create table auth_accounts (
      ${record},
      "userId" text not null,
      "providerId" text not null,
      "accountId" text not null,
      password text,
      "accessToken" text,
      "refreshToken" text,
      "idToken" text,
      "accessTokenExpiresAt" ${time},
      "refreshTokenExpiresAt" ${time},
      scope text,
      unique ("providerId", "accountId"))`,
    `create index auth_accounts_by_user on auth_accounts ("userId")`,
    `create table auth_sessions (
      ${record},
      "userId" text not null,
      token text not null unique,
      "expiresAt" ${time} not null,
      "ipAddress" text,
      "userAgent" text)`,
    `create index auth_sessions_by_user on auth_sessions ("userId")`,
    `create table auth_verifications (
      ${record},
      identifier text not null,
      value text not null,
      "expiresAt" ${time} not null)`,
    `create index auth_verifications_by_identifier on auth_verifications (identifier)`,
  ];
}

export function accessAndDelivery(dialect: Dialect): string[] {
  return [
    ...signInTables(dialect),
    `create table secrets (name text primary key, value text not null)`,
    `create table sign_in_attempts (subject text primary key, attempts integer not null, resets_at bigint not null)`,

    `create table members (
      id text primary key,
      tenant_id text not null,
      email text not null unique,
      name text not null,
      role text not null,
      created_at bigint not null)`,
    `create index members_by_tenant on members (tenant_id, email)`,

    `create table api_keys (
      id text primary key,
      tenant_id text not null,
      name text not null,
      role text not null,
      hash text not null unique,
      hint text not null,
      person_id text not null,
      created_by text not null,
      created_by_name text not null,
      created_at bigint not null,
      revoked_at bigint)`,
    `create index api_keys_by_tenant on api_keys (tenant_id, id)`,

    `create table invitations (
      id text primary key,
      tenant_id text not null,
      email text,
      role text not null,
      hash text not null unique,
      created_by text not null,
      created_by_name text not null,
      created_at bigint not null,
      expires_at bigint not null)`,

    `create table webhooks (
      id text primary key,
      tenant_id text not null,
      kind text not null,
      name text not null,
      url text not null,
      secret text not null,
      events text not null,
      roles text not null,
      enabled integer not null,
      failing integer not null,
      event_seq bigint not null,
      created_at bigint not null)`,

    `create table deliveries (
      id text primary key,
      webhook_id text not null,
      event_seq bigint not null,
      type text not null,
      approval_id text,
      recipient text,
      status text not null,
      due_at bigint,
      attempts integer not null,
      failures integer not null,
      attempted_at bigint,
      outcome text,
      created_at bigint not null)`,
    `create index deliveries_by_webhook on deliveries (webhook_id, id)`,
    `create index deliveries_by_status on deliveries (webhook_id, status, id)`,
    `create index deliveries_due on deliveries (webhook_id, due_at, event_seq) where due_at is not null`,
  ];
}
