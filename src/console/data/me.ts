import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Me } from '#api/tenants/routes.ts';
import { keepOnlyDraftsOf } from './drafts.ts';
import { get } from './http.ts';
import { eventsAbout } from './live-on.ts';

export const meQuery = queryOptions({
  queryKey: ['me'],
  async queryFn() {
    const me = await get<Me>('/v1/me');
    keepOnlyDraftsOf(me.id);
    return me;
  },
  staleTime: Infinity,
  structuralSharing: true,
  meta: { liveOn: eventsAbout('member', 'settings') },
});

/** Known by the time that a screen of the registry renders. The inbox does not wait for it. */
export function useMe(): Me | undefined {
  return useQuery(meQuery).data;
}
