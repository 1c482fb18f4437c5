import type { ApprovalState } from '#core/approval.ts';
import type { Principal } from '#core/principal.ts';
import { refuseClaim } from '#core/run-flow.ts';
import type { Claim, ResultInput, RunState } from '#core/run.ts';
import { readDoc } from '../db/documents.ts';
import { prepared } from '../db/prepared.ts';
import type { CallRow } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { found, refuse, unlessRefused } from '../refused.ts';
import { getRunState } from './rows.ts';
import { callsOf, statusOf } from './view.ts';

export interface CallAddress {
  id: string;
  tool_call_id: string;
}

const readCall = prepared((db, { id, tool_call_id }: CallAddress) =>
  callsOf(db, id).selectAll('calls').select('doc').where('calls.tool_call_id', '=', tool_call_id),
);

async function loadCall({ db }: Transaction, principal: Principal, address: CallAddress) {
  const run = await getRunState(db, principal.tenant_id, address.id);
  const [call] = await readCall(db, address);
  return { run, call: found(call, 'call', address.tool_call_id) };
}

async function record(
  tx: Transaction,
  principal: Principal,
  call: CallRow,
  action: 'call.claimed' | 'call.finished',
  columns: Partial<CallRow>,
  data?: object,
) {
  const { run_id, tool_call_id, approval_id, tool } = call;
  await tx.db
    .updateTable('calls')
    .set(columns)
    .where('run_id', '=', run_id)
    .where('tool_call_id', '=', tool_call_id)
    .execute();
  emit(tx, principal.tenant_id, {
    action,
    by: principal,
    run_id,
    approval_id: approval_id ?? undefined,
    tool,
    data: { tool_call_id, ...data },
  });
}

export async function claimCall(
  tx: Transaction,
  principal: Principal,
  address: CallAddress,
  claimId: string,
): Promise<Claim> {
  const { run, call } = await loadCall(tx, principal, address);
  const approval = call.doc === null ? undefined : readDoc<ApprovalState>(call.doc);
  unlessRefused(refuseClaim(run, { ...call, status: statusOf(call.outcome, approval) }, claimId));

  if (call.claim_id === null)
    await record(tx, principal, call, 'call.claimed', { claim_id: claimId, claimed_at: tx.now });
  return {
    tool: call.tool,
    args: approval?.edited_args ?? readDoc(call.args),
    edited: approval?.edited_args !== undefined,
  };
}

/** The first result stands. Reporting the same one again is a retry. */
export async function reportResult(
  tx: Transaction,
  principal: Principal,
  address: CallAddress,
  { ok, output }: ResultInput,
): Promise<RunState> {
  const { run, call } = await loadCall(tx, principal, address);
  if (call.outcome !== 'allowed' && call.claim_id === null) {
    refuse('NOT_CLAIMED', 'This call has not been claimed, so it cannot have a result.');
  }
  const result = {
    result_ok: Number(ok),
    result_output: output === undefined ? null : JSON.stringify(output),
  };
  if (call.result_ok === null) {
    await record(tx, principal, call, 'call.finished', { ...result, result_at: tx.now }, { ok });
  } else if (call.result_ok !== result.result_ok || call.result_output !== result.result_output) {
    refuse('CONFLICT', 'Another result has been reported for this call.');
  }
  return run;
}
