import { sql } from 'kysely';
import type { Principal } from '#core/principal.ts';
import { atLeast } from '#core/roles.ts';
import { refuseEnded, type Ending } from '#core/run-flow.ts';
import type { RunInput, RunState } from '#core/run.ts';
import { isoTime } from '#core/time.ts';
import { Ledger } from '../approvals/ledger.ts';
import { prepared } from '../db/prepared.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { tallyRun } from '../insights/tally.ts';
import { refuse, unlessRefused } from '../refused.ts';
import { saveRuns } from './rows.ts';

const pausedRun = prepared((db, { tenantId, sessionId }: { tenantId: string; sessionId: string }) =>
  db
    .selectFrom('runs')
    .select('id')
    .where('tenant_id', '=', tenantId)
    .where('session_id', '=', sessionId)
    .where('status', '=', sql.lit('waiting_approval')),
);

export async function requireNoPause(
  { db }: Transaction,
  tenantId: string,
  sessionId: string,
): Promise<void> {
  const [paused] = await pausedRun(db, { tenantId, sessionId });
  if (paused) refuseBusy(paused.id);
}

export function refuseBusy(runId: string): never {
  return refuse('hitl_session_busy', `This session is waiting for approval in run ${runId}.`, {
    run_id: runId,
  });
}

export function newRun(
  id: string,
  { agent_id, session_id, resumable = true }: RunInput,
  now: number,
): RunState {
  return {
    id,
    agent_id,
    session_id: session_id ?? newId('ses'),
    status: 'running',
    resumable,
    turn: 0,
    pending_approvals: 0,
    created_at: isoTime(now),
  };
}

export async function startRun(tx: Transaction, tenantId: string, input: RunInput): Promise<RunState> {
  if (input.session_id) await requireNoPause(tx, tenantId, input.session_id);
  const state = newRun(newId('run'), input, tx.now);
  await saveRuns(tx.db, [{ tenantId, state }]);
  tallyRun(tx, tenantId, state, 'started');
  return state;
}

/** Ending a run again in the same way changes nothing, so a retry is safe. */
export async function finishRun(
  tx: Transaction,
  principal: Principal,
  state: RunState,
  ending: Ending,
): Promise<RunState> {
  if (state.status === ending.status) return state;
  unlessRefused(refuseEnded(state));
  if (ending.status === 'completed' && state.status === 'waiting_approval') {
    refuse('CONFLICT', 'The run is waiting for approval. Wait for the decisions, or cancel it.');
  }

  const ledger = new Ledger(tx);
  const run = ledger.track({ tenantId: principal.tenant_id, state });
  if (principal.role !== 'agent') await requireSay(ledger, principal, state.id);
  await ledger.end(run, ending, principal, tx.now);
  await ledger.save();
  return run.state;
}

/** A person may end a run as they could through one of its approvals, and no more easily. */
async function requireSay(ledger: Ledger, { role }: Principal, runId: string): Promise<void> {
  const roles = (await ledger.pendingOf(runId)).map(({ approval }) => approval.assignee_role);
  const [needed = 'reviewer'] = roles;
  if (![needed, ...roles].some((assignee) => atLeast(role, assignee))) {
    refuse('FORBIDDEN', `Ending this run needs the ${needed} role or higher; yours is ${role}.`);
  }
}
