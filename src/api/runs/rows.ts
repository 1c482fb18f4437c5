import type { RunState } from '#core/run.ts';
import { isoTime } from '#core/time.ts';
import type { Db, RunRow } from '../db/tables.ts';
import { rowWriter } from '../db/insert-rows.ts';
import { prepared } from '../db/prepared.ts';
import { found } from '../refused.ts';

export interface TenantRun {
  tenantId: string;
  state: RunState;
}

export function toRunState(row: RunRow): RunState {
  return {
    id: row.id,
    agent_id: row.agent_id,
    session_id: row.session_id,
    status: row.status,
    resumable: row.resumable === 1,
    turn: row.turn,
    pending_approvals: row.pending_approvals,
    error_code: row.error_code ?? undefined,
    created_at: isoTime(row.created_at),
    ended_at: row.ended_at === null ? undefined : isoTime(row.ended_at),
  };
}

function runRow({ tenantId, state }: TenantRun): RunRow {
  return {
    ...state,
    tenant_id: tenantId,
    resumable: Number(state.resumable),
    error_code: state.error_code ?? null,
    created_at: Date.parse(state.created_at),
    ended_at: state.ended_at ? Date.parse(state.ended_at) : null,
  };
}

const upsertRuns = rowWriter('runs', 'id', ['status', 'turn', 'pending_approvals', 'error_code', 'ended_at']);

export function saveRuns(db: Db, runs: TenantRun[]): Promise<void> {
  return upsertRuns(db, runs.map(runRow));
}

const readRun = prepared((db, { id, tenantId }: { id: string; tenantId: string }) =>
  db.selectFrom('runs').selectAll().where('id', '=', id).where('tenant_id', '=', tenantId),
);

export async function getRunState(db: Db, tenantId: string, id: string): Promise<RunState> {
  const [row] = await readRun(db, { id, tenantId });
  return toRunState(found(row, 'run', id));
}
