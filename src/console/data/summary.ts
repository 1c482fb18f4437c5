import { useQuery } from '@tanstack/react-query';
import type { Summary } from '#api/approvals/overview.ts';
import { get } from './http.ts';

/** The size of each view of the inbox, and the names to filter by. */
export function useSummary(): Summary | undefined {
  return useQuery({
    queryKey: ['summary'],
    queryFn: () => get<Summary>('/v1/approvals/summary'),
    staleTime: Infinity,
    structuralSharing: true,
    meta: { liveOn: ({ action }) => action.startsWith('approval.') },
  }).data;
}
