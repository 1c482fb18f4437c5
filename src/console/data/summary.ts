import { useQuery } from '@tanstack/react-query';
import type { Summary } from '#api/approvals/overview.ts';
import { get } from './http.ts';
import { eventsAbout } from './live-on.ts';

/** The size of each view of the inbox, and the names to filter by. */
export function useSummary(): Summary | undefined {
  return useQuery({
    queryKey: ['summary'],
    queryFn: () => get<Summary>('/v1/approvals/summary'),
    staleTime: Infinity,
    structuralSharing: true,
    meta: { liveOn: eventsAbout('approval') },
  }).data;
}
