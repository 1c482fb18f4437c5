import { sql } from 'kysely';
import type { ApprovalState } from '#core/approval.ts';
import { DENIED_FEEDBACK, feedbackOf, humanTaskOutput } from '#core/run-flow.ts';
import type { Call, Run, RunState } from '#core/run.ts';
import { isoTime, SECOND } from '#core/time.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import type { Backend } from '../backend.ts';
import { batchedLookUp } from '../db/batched.ts';
import { readDoc } from '../db/documents.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import type { CallRow, Db } from '../db/tables.ts';
import { found } from '../refused.ts';
import { toRunState } from './rows.ts';

export function callsOf(db: Db, runId: string) {
  return db
    .selectFrom('calls')
    .leftJoin('approvals', 'approvals.id', 'calls.approval_id')
    .where('calls.run_id', '=', runId);
}

export function statusOf(outcome: CallRow['outcome'], approval: ApprovalState | undefined): Call['status'] {
  return outcome === 'paused' ? (approval?.status ?? 'pending') : outcome;
}

function callViews(db: Db, runId: string) {
  return callsOf(db, runId)
    .select([
      'calls.tool_call_id',
      'calls.tool',
      'turn',
      'outcome',
      'source',
      'approval_id',
      'grant_id',
      'claimed_at',
      'result_ok',
      'result_output',
      'doc',
    ])
    .select(sql<string | null>`case when calls.tool = ${sql.lit(HUMAN_TASK)} then args end`.as('task_args'))
    .orderBy('turn')
    .orderBy('position');
}

const callsFromTurn = prepared((db, { id, turn }: { id: string; turn: number }) =>
  callViews(db, id).where('turn', '>=', turn),
);
const callsWithIds = prepared((db, { id, ids }: { id: string; ids: string[] }) =>
  callViews(db, id).where(isAnyOf(db, 'calls.tool_call_id', ids)),
);
const readCheckpoint = prepared((db, { id, turn }: RunState) =>
  db.selectFrom('checkpoints').select('doc').where('run_id', '=', id).where('turn', '=', turn),
);

/** The run with its checkpoint and its calls: all of them, those of its last turn, or those with these ids. */
export async function viewRun(db: Db, run: RunState, only?: string[] | 'last turn'): Promise<Run> {
  const { id, turn } = run;
  if (turn === 0) return { ...run, checkpoint: null, calls: [] };

  const rows = await (Array.isArray(only)
    ? callsWithIds(db, { id, ids: only })
    : callsFromTurn(db, { id, turn: only ? turn : 1 }));
  const [checkpoint] = await readCheckpoint(db, run);

  return {
    ...run,
    checkpoint: checkpoint ? readDoc(checkpoint.doc) : null,
    calls: rows.map((row) => toCall(row, row.doc === null ? undefined : readDoc(row.doc))),
  };
}

type ShownColumns = Omit<Awaited<ReturnType<typeof callsFromTurn>>[number], 'doc'>;

export function toCall(row: ShownColumns, approval: ApprovalState | undefined): Call {
  const reported = row.result_output === null ? undefined : readDoc<Call['output']>(row.result_output);
  return {
    tool_call_id: row.tool_call_id,
    tool: row.tool,
    turn: row.turn,
    status: statusOf(row.outcome, approval),
    source: row.source,
    approval_id: row.approval_id,
    grant_id: row.grant_id ?? undefined,
    feedback: row.outcome === 'denied' ? DENIED_FEEDBACK : approval && feedbackOf(approval),
    claimed_at: row.claimed_at === null ? undefined : isoTime(row.claimed_at),
    ok: row.result_ok === null ? undefined : row.result_ok === 1,
    output: approval && row.task_args !== null ? humanTaskOutput(approval, readDoc(row.task_args)) : reported,
  };
}

const findRun = batchedLookUp(
  prepared((db, { keys }: { keys: string[] }) =>
    db
      .selectFrom('runs')
      .selectAll()
      .where(isAnyOf(db, 'id', keys)),
  ),
  (row) => row.id,
);

/** The run as soon as it is not waiting for approval, or as it is after `seconds`. */
export async function awaitRun(
  backend: Backend,
  tenantId: string,
  id: string,
  seconds: number,
  signal: AbortSignal,
): Promise<RunState> {
  const giveUpAt = performance.now() + seconds * SECOND;
  const watch = backend.changes.watch(id, signal);
  try {
    for (;;) {
      const row = await findRun(backend, id);
      const run = toRunState(found(row?.tenant_id === tenantId ? row : undefined, 'run', id));
      const remaining = giveUpAt - performance.now();
      if (run.status !== 'waiting_approval' || remaining <= 0 || signal.aborted || backend.changes.closed)
        return run;
      await watch.next(remaining);
    }
  } finally {
    watch.stop();
  }
}
