import type { Generated, Kysely } from 'kysely';
import type { ApprovalStatus } from '#core/approval.ts';
import type { GateSource } from '#core/gate.ts';
import type { RunStatus } from '#core/run.ts';
import type { Counts } from './tallies.ts';

// Times are epoch milliseconds, and flags 0 or 1. A `doc` is JSON text: the record itself, of which the
// other columns are copies to search by.

export interface TenantRow {
  id: string;
  name: string;
  escalation_share: number;
  /** Changes with every tool, agent and policy, so that a node can trust what it has cached. */
  governance_version: string;
  event_seq: number;
  event_hash: string;
}

export interface RunRow {
  id: string;
  tenant_id: string;
  agent_id: string;
  session_id: string;
  status: RunStatus;
  resumable: number;
  turn: number;
  pending_approvals: number;
  error_code: string | null;
  created_at: number;
  ended_at: number | null;
}

export interface CallRow {
  run_id: string;
  tool_call_id: string;
  tenant_id: string;
  agent_id: string;
  turn: number;
  position: number;
  tool: string;
  /** `paused` calls take their status from their approval. */
  outcome: 'allowed' | 'denied' | 'paused';
  source: GateSource | null;
  require_approval: number;
  approval_id: string | null;
  grant_id: string | null;
  schema_hash: string | null;
  /** Of the tool's name and the arguments. */
  fingerprint: string;
  created_at: number;
  claim_id: string | null;
  claimed_at: number | null;
  result_ok: number | null;
  result_at: number | null;
  result_output: string | null;
  args: string;
}

/** The columns that totals are kept by. */
export interface Facets {
  tenant_id: string;
  open: number;
  status: ApprovalStatus;
  tool: string;
  agent_id: string;
  /** 0 is critical, so that every sort of the queue ascends. */
  risk_order: number;
  assignee_rank: number;
  escalated: number;
  held: number;
  wording: number;
}

/** Words that many of an agent's calls of a tool have, each with a space before it. */
export interface WordingRow {
  id: Generated<number>;
  tenant_id: string;
  tool: string;
  agent_id: string;
  words: string;
}

export interface ApprovalRow extends Facets {
  seq: number;
  id: string;
  run_id: string;
  tool_call_id: string;
  created_at: number;
  /** When it expires while it is open, and when it ended after that. */
  ends_at: number;
  revision: number;
  due_at: number | null;
  /** The JSON array of those who voted for the current revision; empty text for nobody. */
  voters: string;
  fingerprint: string;
  /** The length of the proposed arguments and the schema. */
  payload_size: number;
  doc: string;
}

export interface GrantRow {
  id: string;
  tenant_id: string;
  agent_id: string;
  tool: string;
  session_id: string | null;
  expires_at: number | null;
  revoked_at: number | null;
  uses: number;
  last_used_at: number | null;
  doc: string;
}

export interface EventRow {
  tenant_id: string;
  seq: number;
  at: number;
  action: string;
  principal: string;
  principal_name: string;
  run_id: string | null;
  approval_id: string | null;
  tool: string | null;
  data: string;
  hash: string;
}

export interface DocumentRow {
  tenant_id: string;
  id: string;
  doc: string;
}

/** Events that the audit's filters cannot tell apart, and their number up to the end of `block`. */
export interface EventKindRow {
  tenant_id: string;
  action: string;
  principal: string;
  /** Empty for none. */
  tool: string;
  block: number;
  total: number;
}

export interface Tables {
  tenants: TenantRow;
  tools: DocumentRow;
  agents: DocumentRow;
  policies: DocumentRow;
  schemas: { hash: string; doc: string };
  runs: RunRow;
  checkpoints: { run_id: string; turn: number; doc: string };
  calls: CallRow;
  approvals: ApprovalRow;
  approval_words: { rowid: number; words: string };
  wordings: WordingRow;
  approval_totals: Facets & { count: number };
  grants: GrantRow;
  events: EventRow;
  event_kinds: EventKindRow & { principal_name: string };
  /** `seqs` lists the block's events of that kind, with commas. */
  event_kind_blocks: EventKindRow & { seqs: string };
  event_blocks: { tenant_id: string; block: number; first_at: number; last_at: number };
  run_totals: { tenant_id: string; agent_id: string } & Counts<'run_totals'>;
  // Days and hours count from the epoch. A row covers `span` of them.
  call_days: {
    tenant_id: string;
    span: number;
    day: number;
    agent_id: string;
    tool: string;
  } & Counts<'call_days'>;
  edit_days: { tenant_id: string; day: number; tool: string; path: string } & Counts<'edit_days'>;
  queue_hours: { tenant_id: string; span: number; hour: number } & Counts<'queue_hours'>;
}

export type Db = Kysely<Tables>;
