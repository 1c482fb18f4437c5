export function accessAndDelivery(): string[] {
  return [
    `create table members (
      id text primary key,
      tenant_id text not null,
      email text not null,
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
  ];
}
