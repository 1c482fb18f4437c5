import { useQuery } from '@tanstack/react-query';
import type { ApprovalContext } from '#api/approvals/context.ts';
import type { Approval } from '#core/approval.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { get } from '#console/data/http.ts';
import { useAfter } from '#console/ui/use-after.ts';

/** A card that is only passed through asks for nothing. */
const DWELL_MS = 120;

export function useApprovalContext({ id, run_id }: Approval): ApprovalContext | undefined {
  return useQuery({
    queryKey: ['approval-context', id],
    queryFn: () => get<ApprovalContext>(`/v1${approvalPath(id)}/context`),
    enabled: useAfter(DWELL_MS),
    gcTime: 0,
    meta: { liveOn: (event) => event.run_id === run_id },
  }).data;
}
