import type { Approval, ApprovalState } from '#core/approval.ts';
import { nextDeadline } from '#core/deadlines.ts';
import { entitlementOf, votersOf } from '#core/entitlement.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS, type Risk } from '#core/risk.ts';
import { rankOf } from '#core/roles.ts';
import { readDoc } from '../db/documents.ts';
import type { ApprovalRow, Db, Facets } from '../db/tables.ts';
import { found } from '../refused.ts';

/** The columns that are set once and cannot be derived from the state. */
export type FixedColumns = Pick<ApprovalRow, 'seq' | 'tenant_id' | 'fingerprint' | 'payload_size'>;

export const RISKS_IN_ORDER = RISKS.toReversed();

export function riskOrder(risk: Risk): number {
  return RISKS_IN_ORDER.indexOf(risk);
}

export function facetsOf(tenantId: string, approval: ApprovalState): Facets {
  return {
    tenant_id: tenantId,
    open: Number(approval.status === 'pending'),
    status: approval.status,
    tool: approval.tool,
    agent_id: approval.agent_id,
    risk_order: riskOrder(approval.risk),
    assignee_rank: rankOf(approval.assignee_role),
    escalated: Number(approval.escalated_at !== undefined),
    held: Number(approval.held !== undefined),
  };
}

export function approvalRow(
  { seq, tenant_id, fingerprint, payload_size }: FixedColumns,
  approval: ApprovalState,
): ApprovalRow {
  const voters = votersOf(approval);
  return Object.assign(facetsOf(tenant_id, approval), {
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

export async function getApproval(db: Db, principal: Principal, id: string): Promise<Approval> {
  const query = approvalsWithPayload(db)
    .where('approvals.id', '=', id)
    .where('approvals.tenant_id', '=', principal.tenant_id);
  const row = found(await query.executeTakeFirst(), 'approval', id);
  return toApproval(readDoc(row.doc), row, principal);
}
