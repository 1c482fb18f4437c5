import type { ApprovalState } from '#core/approval.ts';
import { upsert } from '../db/upsert.ts';
import { earliest, type Transaction } from '../db/transaction.ts';
import { approvalRow, facetsOf, type FixedColumns } from './rows.ts';

export interface Revised {
  fixed: FixedColumns;
  /** As the database has it; absent for a new one. */
  stored?: ApprovalState;
  approval: ApprovalState;
}

const upsertApprovals = upsert('approvals', 'seq', [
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
export async function saveApprovals({ db, deferred }: Transaction, revised: Revised[]): Promise<void> {
  const rows = revised.map(({ fixed, stored, approval }) => {
    const row = approvalRow(fixed, approval);
    if (stored) deferred.totals.push([facetsOf(fixed.tenant_id, stored), -1]);
    deferred.totals.push([facetsOf(fixed.tenant_id, approval), 1]);
    deferred.dueAt = earliest(deferred.dueAt, row.due_at);
    return row;
  });
  await upsertApprovals(db, rows);
}
