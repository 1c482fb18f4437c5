import { queryOptions } from '@tanstack/react-query';
import type { Listed } from '#api/approvals/list.ts';
import type { Approval } from '#core/approval.ts';
import { SECOND } from '#core/time.ts';
import { get } from './http.ts';

export const approvalPath = (id: string) => `/approvals/${encodeURIComponent(id)}`;

/** Covers all that can change about an approval. Its arguments change only with the revision. */
function versionOf({ id, status, decisions, held, escalated_at, not_allowed, abridged }: Listed): string {
  return [id, status, decisions.length, held?.at, escalated_at, JSON.stringify(not_allowed), abridged].join();
}

/** The earlier object where nothing has changed, so that nothing is drawn again. */
export function keepIfSame<T extends Listed>(earlier: T | undefined, later: T): T {
  return earlier && versionOf(earlier) === versionOf(later) ? earlier : later;
}

export function approvalQuery(id: string) {
  return queryOptions({
    queryKey: ['approval', id],
    queryFn: () => get<Approval>(`/v1${approvalPath(id)}`),
    gcTime: 10 * SECOND,
    structuralSharing: (earlier, later) => keepIfSame(earlier as Approval | undefined, later as Approval),
    meta: { liveOn: (event) => event.approval_id === id || event.action.startsWith('member.') },
  });
}
