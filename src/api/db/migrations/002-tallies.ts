import type { Dialect } from '../database.ts';

const counts = (names: string) =>
  names
    .split(' ')
    .map((name) => `${name} bigint not null`)
    .join(', ');

export function tallies(dialect: Dialect): string[] {
  const clustered = dialect === 'sqlite' ? 'without rowid' : '';
  const text = dialect === 'sqlite' ? 'text not null' : 'text collate "C" not null';
  const kind = `tenant_id ${text}, action ${text}, principal ${text}, tool ${text}`;

  return [
    `create table run_totals (
      tenant_id ${text}, agent_id ${text}, ${counts('started completed failed cancelled')},
      primary key (tenant_id, agent_id)) ${clustered}`,

    `create table call_days (
      tenant_id ${text}, span integer not null, day integer not null, agent_id ${text}, tool ${text},
      ${counts('calls asked granted approved edited rejected responded expired cancelled')},
      primary key (tenant_id, span, day, agent_id, tool)) ${clustered}`,

    `create table edit_days (
      tenant_id ${text}, day integer not null, tool ${text}, path ${text}, ${counts('edits')},
      primary key (tenant_id, day, tool, path)) ${clustered}`,

    `create table queue_hours (
      tenant_id ${text}, span integer not null, hour integer not null,
      ${counts('opened closed expired wait_ms wait_0 wait_1 wait_2 wait_3 wait_4 wait_5 wait_6')},
      primary key (tenant_id, span, hour)) ${clustered}`,

    `create table event_kinds (
      ${kind}, principal_name ${text}, ${counts('block total')},
      primary key (tenant_id, action, principal, tool)) ${clustered}`,

    `create table event_kind_blocks (
      ${kind}, ${counts('block total')}, seqs ${text},
      primary key (tenant_id, action, principal, tool, block)) ${clustered}`,

    `create table event_blocks (
      tenant_id ${text}, ${counts('block first_at last_at')},
      primary key (tenant_id, block)) ${clustered}`,
  ];
}
