import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { memo, useEffect } from 'react';
import type { Listed } from '#api/approvals/list.ts';
import { approvalQuery } from '#console/data/approvals.ts';
import { codeOf } from '#console/data/http.ts';
import { queryClient } from '#console/data/query-client.ts';
import type { CardProps } from '#console/deciding/card-props.ts';
import { CrashGuard } from '#console/ui/crash-guard.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { Card } from './card.tsx';

/** Give it a `key` of its `id`. */
export const ApprovalCard = memo(function ApprovalCard({ id, listed, ...props }: CardProps) {
  const query = useApproval(id, listed?.abridged ? undefined : listed);
  if (codeOf(query.error) === 'NOT_FOUND') {
    return (
      <EmptyState icon={SearchX} title="There is no such request">
        The link may be cut short, or belong to another workspace.
      </EmptyState>
    );
  }
  return (
    <CrashGuard>
      <Loaded query={query}>{(approval) => <Card approval={approval} {...props} />}</Loaded>
    </CrashGuard>
  );
});

/** A list's copy shows at once. When the row leaves the list, that copy stays until its own has come. */
function useApproval(id: string, listed: Listed | undefined) {
  const { data, error, refetch } = useQuery({ ...approvalQuery(id), initialData: listed, enabled: !listed });
  useEffect(() => {
    if (listed && listed !== data) queryClient.setQueryData(approvalQuery(id).queryKey, listed);
  }, [id, listed, data]);
  return { data: listed ?? data, error, refetch };
}
