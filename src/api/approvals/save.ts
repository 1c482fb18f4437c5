import type { ApprovalState } from '#core/approval.ts';
import { tally } from '../db/tallies.ts';
import { rowWriter } from '../db/insert-rows.ts';
import { earliest, type Transaction } from '../db/transaction.ts';
import { tallyApproval } from '../insights/tally.ts';
import { approvalRow, facetsOf, type FixedColumns } from './rows.ts';

export interface Revised {
  fixed: FixedColumns;
  /** As the database has it; absent for a new one. */
  stored?: ApprovalState;
  approval: ApprovalState;
}

const upsertApprovals = rowWriter('approvals', 'seq', [
  'open',
  'status',
  'assignee_rank',
  'escalated',
  'held',
  'ends_at',
  'revision',
  'due_at',
  'voters',
  'doc',
]);

/** The one way an approval is written, which keeps the totals and the deadline timer true. */
export async function saveApprovals(tx: Transaction, revised: Revised[]): Promise<void> {
  const { db, deferred } = tx;
  const rows = revised.map(({ fixed, stored, approval }) => {
    const row = approvalRow(fixed, approval);
    if (stored) tally(tx, 'approval_totals', facetsOf(fixed, stored), { count: -1 });
    tally(tx, 'approval_totals', facetsOf(fixed, approval), { count: 1 });
    if (approval.status !== stored?.status) tallyApproval(tx, row, approval);
    deferred.dueAt = earliest(deferred.dueAt, row.due_at);
    return row;
  });
  await upsertApprovals(db, rows);
}
