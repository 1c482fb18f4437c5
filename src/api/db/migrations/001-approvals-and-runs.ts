import type { Dialect } from '../database.ts';

const FACETS = `
  tenant_id text not null,
  open integer not null,
  status text not null,
  tool text not null,
  agent_id text not null,
  risk_order integer not null,
  assignee_rank integer not null,
  escalated integer not null,
  held integer not null,
  wording integer not null`;

/** What the queue's views filter by. With these in an index, paging never reads a row that it skips. */
const VIEW_COLUMNS = 'assignee_rank, held, escalated, voters, wording';

export function approvalsAndRuns(dialect: Dialect): string[] {
  const sqlite = dialect === 'sqlite';
  // In SQLite only `integer` makes the key the row id.
  const rowId = sqlite ? 'integer primary key' : 'bigint primary key';
  const clustered = sqlite ? 'without rowid' : '';

  const statements = [
    `create table tenants (
      id text primary key,
      name text not null,
      escalation_share double precision not null,
      governance_version text not null,
      event_seq bigint not null,
      event_hash text not null)`,

    ...['tools', 'agents', 'policies'].map(
      (table) => `create table ${table} (
        tenant_id text not null, id text not null, doc text not null, primary key (tenant_id, id))`,
    ),
    `create table schemas (hash text primary key, doc text not null)`,

    `create table runs (
      id text primary key,
      tenant_id text not null,
      agent_id text not null,
      session_id text not null,
      status text not null,
      resumable integer not null,
      turn integer not null,
      pending_approvals integer not null,
      error_code text,
      created_at bigint not null,
      ended_at bigint) ${clustered}`,
    `create index runs_by_status on runs (tenant_id, status, created_at, id, agent_id)`,
    `create unique index runs_one_pause_per_session on runs (tenant_id, session_id) where status = 'waiting_approval'`,

    `create table checkpoints (
      run_id text not null, turn integer not null, doc text not null, primary key (run_id, turn))`,

    `create table calls (
      run_id text not null,
      tool_call_id text not null,
      tenant_id text not null,
      agent_id text not null,
      turn integer not null,
      position integer not null,
      tool text not null,
      outcome text not null,
      source text,
      require_approval integer not null,
      approval_id text,
      grant_id text,
      schema_hash text,
      fingerprint text not null,
      created_at bigint not null,
      claim_id text,
      claimed_at bigint,
      result_ok integer,
      result_at bigint,
      result_output text,
      args text not null,
      primary key (run_id, tool_call_id))`,

    `create table approvals (
      seq ${rowId},
      id text not null unique,
      ${FACETS},
      run_id text not null,
      tool_call_id text not null,
      created_at bigint not null,
      ends_at bigint not null,
      revision integer not null,
      due_at bigint,
      voters text not null,
      fingerprint text not null,
      payload_size integer not null,
      doc text not null)`,
    `create index approvals_by_end on approvals (tenant_id, open, ends_at, seq, ${VIEW_COLUMNS})`,
    `create index approvals_by_risk on approvals (tenant_id, open, risk_order, ends_at, seq, ${VIEW_COLUMNS})`,
    `create index approvals_by_tool on approvals (tenant_id, open, tool, ends_at, seq)`,
    `create index approvals_by_agent on approvals (tenant_id, open, agent_id, ends_at, seq)`,
    `create index approvals_by_status on approvals (tenant_id, status, seq, created_at)`,
    `create index approvals_by_age on approvals (tenant_id, seq)`,
    `create index approvals_by_run on approvals (run_id, seq)`,
    `create index approvals_by_fingerprint on approvals (fingerprint, seq)`,
    `create index approvals_by_wording on approvals (wording)`,
    `create index approvals_due on approvals (due_at, seq) where due_at is not null`,
    `create index approvals_voted on approvals (tenant_id, open, seq, voters) where open = 1 and voters <> ''`,
    `create index approvals_waiting on approvals (tenant_id, open, ends_at, seq)
      where open = 1 and (assignee_rank > 1 or voters <> '')`,
    `create index approvals_escalated on approvals (tenant_id, open, ends_at, seq) where open = 1 and escalated = 1`,

    ...(sqlite
      ? [
          `create virtual table approval_words using fts5(
            words, content = '', contentless_delete = 1, detail = none, tokenize = ascii)`,
        ]
      : [
          `create table approval_words (rowid ${rowId}, words tsvector not null)`,
          `create index approval_words_by_word on approval_words using gin (words)`,
        ]),

    `create table wordings (
      id integer ${sqlite ? '' : 'generated always as identity'} primary key,
      tenant_id text not null,
      tool text not null,
      agent_id text not null,
      words text not null)`,
    `create index wordings_by_owner on wordings (tenant_id, tool, agent_id)`,

    `create table approval_totals (
      ${FACETS},
      count bigint not null,
      primary key (tenant_id, open, status, tool, agent_id, risk_order, assignee_rank, escalated, held, wording)) ${clustered}`,

    `create table grants (
      id text primary key,
      tenant_id text not null,
      agent_id text not null,
      tool text not null,
      session_id text,
      expires_at bigint,
      revoked_at bigint,
      uses bigint not null,
      last_used_at bigint,
      doc text not null)`,
    `create index grants_by_holder on grants (tenant_id, agent_id, session_id, tool)`,
    `create index grants_standing on grants (tenant_id, id) where session_id is null and revoked_at is null`,
    `create index grants_by_age on grants (tenant_id, id) where revoked_at is null`,
    `create index grants_revoked on grants (tenant_id, id) where revoked_at is not null`,

    `create table events (
      tenant_id text not null,
      seq bigint not null,
      at bigint not null,
      action text not null,
      principal text not null,
      principal_name text not null,
      run_id text,
      approval_id text,
      tool text,
      data text not null,
      hash text not null,
      primary key (tenant_id, seq)) ${clustered}`,
    `create index events_by_run on events (tenant_id, run_id, seq)`,
  ];
  // Text then sorts as in SQLite, whatever the database's locale, and compares faster.
  return sqlite ? statements : statements.map((statement) => statement.replace(/ text\b/g, '$& collate "C"'));
}
