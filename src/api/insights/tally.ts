import type { ApprovalState } from '#core/approval.ts';
import { LIMITS } from '#core/limits.ts';
import type { RunState } from '#core/run.ts';
import { DAY, HOUR, MINUTE } from '#core/time.ts';
import type { ApprovalRow, CallRow } from '../db/tables.ts';
import { tally, type Counts } from '../db/tallies.ts';
import type { Transaction } from '../db/transaction.ts';

/** The upper bounds of the bands that waits are counted in. One more band takes the rest. */
export const WAIT_BOUNDS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 4 * HOUR, DAY];

const dayOf = (at: number) => Math.floor(at / DAY);
export const hourOf = (at: number) => Math.floor(at / HOUR);

/** The first of the last `days` days, in UTC and counting today. */
export const firstDay = (now: number, days: number) => dayOf(now) - days + 1;

// Counts are also kept by the week or the day, so that a long period reads few rows.
export const DAYS_A_WEEK = 7;
export const HOURS_A_DAY = DAY / HOUR;

function tallyCalls(
  tx: Transaction,
  { tenant_id, agent_id, tool }: CallRow | ApprovalRow,
  at: number,
  amounts: Partial<Counts<'call_days'>>,
): void {
  const day = dayOf(at);
  for (const span of [1, DAYS_A_WEEK])
    tally(tx, 'call_days', { tenant_id, span, day: day - (day % span), agent_id, tool }, amounts);
}

function tallyQueue(
  tx: Transaction,
  tenant_id: string,
  at: number,
  amounts: Partial<Counts<'queue_hours'>>,
): void {
  const hour = hourOf(at);
  for (const span of [1, HOURS_A_DAY])
    tally(tx, 'queue_hours', { tenant_id, span, hour: hour - (hour % span) }, amounts);
}

export function tallyRun(
  tx: Transaction,
  tenant_id: string,
  { agent_id }: RunState,
  step: keyof Counts<'run_totals'>,
): void {
  tally(tx, 'run_totals', { tenant_id, agent_id }, { [step]: 1 });
}

export function tallyCall(tx: Transaction, call: CallRow): void {
  const granted = Number(call.grant_id !== null);
  const amounts = { calls: 1, granted, asked: granted ? 0 : call.require_approval };
  tallyCalls(tx, call, call.created_at, amounts);
}

/** Counts an approval as it opens, and again as it ends. */
export function tallyApproval(tx: Transaction, row: ApprovalRow, approval: ApprovalState): void {
  const { tenant_id, tool, status, created_at, ends_at } = row;
  if (status === 'pending') return tallyQueue(tx, tenant_id, created_at, { opened: 1 });

  const day = dayOf(ends_at);
  const outcome = status === 'approved' && row.revision > 1 ? 'edited' : status;
  tallyCalls(tx, row, ends_at, { [outcome]: 1 });

  const wait_ms = Math.max(0, ends_at - created_at);
  const band = WAIT_BOUNDS.filter((bound) => wait_ms >= bound).length;
  const ending =
    status === 'expired' ? { expired: 1 } : status === 'cancelled' ? {} : { wait_ms, [`wait_${band}`]: 1 };
  tallyQueue(tx, tenant_id, ends_at, { closed: 1, ...ending });

  if (outcome !== 'edited') return;
  // An argument's key may be of any length and hold any character, which an index key may not.
  const paths = approval.decisions
    .flatMap(({ changed = [] }) => changed)
    .map((path) => path.slice(0, LIMITS.nameLength).replaceAll(/[\p{Cc}\p{Cs}]/gu, '\uFFFD'));
  for (const path of new Set(paths)) tally(tx, 'edit_days', { tenant_id, day, tool, path }, { edits: 1 });
}
