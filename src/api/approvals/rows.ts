import type { Approval, ApprovalState } from '#core/approval.ts';
import { nextDeadline } from '#core/deadlines.ts';
import { entitlementOf, votersOf } from '#core/entitlement.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS, type Risk } from '#core/risk.ts';
import { rankOf } from '#core/roles.ts';
import { readDoc } from '../db/documents.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import type { ApprovalRow, Db, Facets } from '../db/tables.ts';
import { found } from '../refused.ts';

/** The columns that are set once and cannot be derived from the state. */
export type FixedColumns = Pick<
  ApprovalRow,
  'seq' | 'tenant_id' | 'fingerprint' | 'payload_size' | 'wording'
>;

export const RISKS_IN_ORDER = RISKS.toReversed();

export function riskOrder(risk: Risk): number {
  return RISKS_IN_ORDER.indexOf(risk);
}

export function facetsOf({ tenant_id, wording }: FixedColumns, approval: ApprovalState): Facets {
  return {
    tenant_id,
    open: Number(approval.status === 'pending'),
    status: approval.status,
    tool: approval.tool,
    agent_id: approval.agent_id,
    risk_order: riskOrder(approval.risk),
    assignee_rank: rankOf(approval.assignee_role),
    escalated: Number(approval.escalated_at !== undefined),
    held: Number(approval.held !== undefined),
    wording,
  };
}

export function approvalRow(fixed: FixedColumns, approval: ApprovalState): ApprovalRow {
  const { seq, fingerprint, payload_size } = fixed;
  const voters = votersOf(approval);
  return Object.assign(facetsOf(fixed, approval), {
    seq,
    id: approval.id,
    run_id: approval.run_id,
    tool_call_id: approval.tool_call_id,
    created_at: Date.parse(approval.created_at),
    ends_at: Date.parse(approval.resolved_at ?? approval.expires_at),
    revision: approval.revision,
    due_at: nextDeadline(approval),
    voters: voters.length > 0 ? JSON.stringify(voters) : '',
    fingerprint,
    payload_size,
    doc: JSON.stringify(approval),
  });
}

export interface Payload {
  args: string;
  schema: string | null;
}

export function toApproval(state: ApprovalState, { args, schema }: Payload, principal: Principal): Approval {
  const { tool, display_name } = state;
  return {
    ...state,
    requested_action: {
      tool,
      display_name,
      args: readDoc(args),
      schema: schema === null ? null : readDoc(schema),
    },
    ...entitlementOf(state, principal),
  };
}

export function approvalsWithPayload(db: Db) {
  return db
    .selectFrom('approvals')
    .innerJoin('calls', (join) =>
      join
        .onRef('calls.run_id', '=', 'approvals.run_id')
        .onRef('calls.tool_call_id', '=', 'approvals.tool_call_id'),
    )
    .leftJoin('schemas', 'schemas.hash', 'calls.schema_hash')
    .select(['approvals.doc', 'calls.args', 'schemas.doc as schema']);
}

const readApproval = prepared((db, { id, tenantId }: { id: string; tenantId: string }) =>
  approvalsWithPayload(db).where('approvals.id', '=', id).where('approvals.tenant_id', '=', tenantId),
);

export async function getApproval(db: Db, principal: Principal, id: string): Promise<Approval> {
  const [stored] = await readApproval(db, { id, tenantId: principal.tenant_id });
  const row = found(stored, 'approval', id);
  return toApproval(readDoc(row.doc), row, principal);
}

const readPayloads = prepared((db, { ids }: { ids: string[] }) =>
  approvalsWithPayload(db)
    .clearSelect()
    .select(['approvals.id', 'calls.args', 'schemas.doc as schema'])
    .where(isAnyOf(db, 'approvals.id', ids)),
);

export async function payloadsOf(db: Db, ids: string[]): Promise<Map<string, Payload>> {
  return new Map(ids.length > 0 ? (await readPayloads(db, { ids })).map((row) => [row.id, row]) : []);
}
