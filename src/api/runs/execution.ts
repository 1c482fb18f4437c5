import { sql } from 'kysely';
import type { ApprovalState } from '#core/approval.ts';
import type { Principal } from '#core/principal.ts';
import { feedbackOf, refuseClaim } from '#core/run-flow.ts';
import type { Claim, ResultInput, RunState } from '#core/run.ts';
import { readDoc } from '../db/documents.ts';
import { prepared } from '../db/prepared.ts';
import type { CallRow, Db } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { found, refuse, unlessRefused } from '../refused.ts';
import { getRunState } from './rows.ts';
import { statusOf } from './view.ts';

export interface CallAddress {
  id: string;
  tool_call_id: string;
}

function oneCall(db: Db, { id, tool_call_id }: CallAddress) {
  return db
    .selectFrom('calls')
    .select(['calls.tool', 'outcome', 'approval_id', 'claim_id'])
    .where('calls.run_id', '=', id)
    .where('calls.tool_call_id', '=', tool_call_id);
}

const readForClaim = prepared((db, address: CallAddress) =>
  oneCall(db, address)
    .leftJoin('approvals', 'approvals.id', 'calls.approval_id')
    .select(['turn', 'args', 'doc']),
);
const readForResult = prepared((db, address: CallAddress) =>
  oneCall(db, address).select(['result_ok', 'result_output']),
);

/** Sets the named columns of one call. */
function callWriter<Column extends keyof CallRow>(...columns: Column[]) {
  return prepared((db, values: CallAddress & Pick<CallRow, Column>) =>
    db
      .updateTable('calls')
      .set(Object.fromEntries(columns.map((column) => [column, sql`${values[column]}`])))
      .where('run_id', '=', values.id)
      .where('tool_call_id', '=', values.tool_call_id),
  );
}

const writeClaim = callWriter('claim_id', 'claimed_at');
const writeResult = callWriter('result_ok', 'result_output', 'result_at');

async function loadCall<Row extends Pick<CallRow, 'tool' | 'approval_id'>>(
  tx: Transaction,
  principal: Principal,
  address: CallAddress,
  read: (db: Db, address: CallAddress) => Promise<Row[]>,
) {
  const { id: run_id, tool_call_id } = address;
  const run = await getRunState(tx.db, principal.tenant_id, run_id);
  const call = found((await read(tx.db, address))[0], 'call', tool_call_id);
  const log = (action: 'call.claimed' | 'call.finished', data?: object) =>
    emit(tx, principal.tenant_id, {
      action,
      by: principal,
      run_id,
      approval_id: call.approval_id ?? undefined,
      tool: call.tool,
      data: { tool_call_id, ...data },
    });
  return { run, call, log };
}

export async function claimCall(
  tx: Transaction,
  principal: Principal,
  address: CallAddress,
  claimId: string,
): Promise<Claim> {
  const { run, call, log } = await loadCall(tx, principal, address, readForClaim);
  const approval = call.doc === null ? undefined : readDoc<ApprovalState>(call.doc);
  unlessRefused(refuseClaim(run, { ...call, status: statusOf(call.outcome, approval) }, claimId));

  if (call.claim_id === null) {
    await writeClaim(tx.db, { ...address, claim_id: claimId, claimed_at: tx.now });
    log('call.claimed');
  }
  return {
    tool: call.tool,
    args: approval?.edited_args ?? readDoc(call.args),
    edited: approval?.edited_args !== undefined,
    feedback: approval && feedbackOf(approval),
  };
}

/** The first result stands. Reporting the same one again is a retry. */
export async function reportResult(
  tx: Transaction,
  principal: Principal,
  address: CallAddress,
  { ok, output }: ResultInput,
): Promise<RunState> {
  const { run, call, log } = await loadCall(tx, principal, address, readForResult);
  if (call.outcome !== 'allowed' && call.claim_id === null) {
    refuse('NOT_CLAIMED', 'This call has not been claimed, so it cannot have a result.');
  }
  const result = {
    result_ok: Number(ok),
    result_output: output === undefined ? null : JSON.stringify(output),
  };
  if (call.result_ok === null) {
    await writeResult(tx.db, { ...address, ...result, result_at: tx.now });
    log('call.finished', { ok });
  } else if (call.result_ok !== result.result_ok || call.result_output !== result.result_output) {
    refuse('CONFLICT', 'Another result has been reported for this call.');
  }
  return run;
}
