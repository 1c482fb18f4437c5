import type { ApprovalState } from '#core/approval.ts';
import type { Principal } from '#core/principal.ts';
import type { Run, RunState, SoleTurn } from '#core/run.ts';
import type { Backend } from '../backend.ts';
import { readDoc } from '../db/documents.ts';
import { prepared } from '../db/prepared.ts';
import type { Transaction } from '../db/transaction.ts';
import { tallyRun } from '../insights/tally.ts';
import { refuse } from '../refused.ts';
import { newRun } from './lifecycle.ts';
import { getRunState, toRunState } from './rows.ts';
import { storeTurn } from './store-turn.ts';
import { plan, withoutRepeats, writeGated } from './submit.ts';
import { viewRun } from './view.ts';

/** How far back among identical calls an open one is looked for. */
const ATTACH_CANDIDATES = 50;

const anyTenantsRun = prepared((db, { id }: RunState) =>
  db.selectFrom('runs').selectAll().where('id', '=', id),
);

/**
 * A run that consists of one turn, as the SDK makes them. When the gate stops none of its calls, nothing is
 * left to claim or report, so the run is stored as completed and that one request is its whole cost.
 */
export function submitSoleTurn(backend: Backend, principal: Principal, turn: SoleTurn): Promise<Run> {
  const tenantId = principal.tenant_id;
  const run = newRun(turn.run_id, turn, backend.now());

  return writeGated(backend, tenantId, run, turn.calls, async (tx, gated, calls) => {
    const [stored] = await anyTenantsRun(tx.db, run);
    if (stored) {
      const state = toRunState(stored);
      const isOwn = stored.tenant_id === tenantId && belongsTo(state, turn);
      if (!isOwn || (await withoutRepeats(tx, state, calls)).length > 0)
        refuse('CONFLICT', `Run ${run.id} was started before with other content.`);
      return viewRun(tx.db, state);
    }

    const [call, second] = calls;
    const open = turn.attach && call?.pause && !second && (await openRunFor(tx, turn, call.fingerprint));
    if (open) return viewRun(tx.db, await getRunState(tx.db, tenantId, open));

    const planned = await plan(tx, tenantId, run, calls, turn.may_pause);
    const state: RunState = planned.some(({ pause }) => pause)
      ? run
      : { ...run, status: 'completed', ended_at: run.created_at };
    tallyRun(tx, tenantId, state, 'started');
    if (state.status === 'completed') tallyRun(tx, tenantId, state, 'completed');
    return storeTurn(tx, principal, { ...gated, run: state }, planned, turn.checkpoint);
  });
}

function belongsTo(held: Pick<RunState, 'agent_id' | 'session_id'>, turn: SoleTurn): boolean {
  return held.agent_id === turn.agent_id && held.session_id === (turn.session_id ?? held.session_id);
}

/**
 * The run of an identical call whose outcome nobody has collected: its caller gave up waiting and now asks
 * again. An approval is not picked up past its own deadline, so an old yes cannot release a new call.
 */
async function openRunFor({ db, now }: Transaction, turn: SoleTurn, fingerprint: string) {
  const latest = db
    .selectFrom('approvals')
    .select(['seq', 'run_id', 'tool_call_id', 'doc'])
    .where('fingerprint', '=', fingerprint)
    .orderBy('seq', 'desc')
    .limit(ATTACH_CANDIDATES);
  const rows = await db
    .selectFrom(latest.as('latest'))
    .innerJoin('runs', 'runs.id', 'latest.run_id')
    .innerJoin('calls', (join) =>
      join
        .onRef('calls.run_id', '=', 'latest.run_id')
        .onRef('calls.tool_call_id', '=', 'latest.tool_call_id'),
    )
    .select('latest.doc')
    .where('runs.ended_at', 'is', null)
    .where('runs.turn', '=', 1)
    .where('calls.claim_id', 'is', null)
    .orderBy('latest.seq')
    .execute();
  return rows
    .map(({ doc }) => readDoc<ApprovalState>(doc))
    .find(
      (approval) =>
        belongsTo(approval, turn) &&
        approval.tool_call_id === turn.calls[0]?.tool_call_id &&
        approval.batch_size === 1 &&
        now < Date.parse(approval.expires_at),
    )?.run_id;
}
