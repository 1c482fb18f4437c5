import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import type { Page } from '#core/fields.ts';
import { get } from './http.ts';
import type { LiveOn } from './live-on.ts';

interface Freshness<Answer> {
  liveOn?: LiveOn;
  /** For what changes without an event. */
  pollMs?: (firstPage: Answer) => number | false;
}

/** A list of the API, read page by page. While other `params` load, the last answer stays in view. */
export function usePages<Answer extends Page<unknown>>(
  path: string,
  params: Parameters<typeof get>[1] = {},
  { liveOn, pollMs }: Freshness<Answer> = {},
) {
  return useInfiniteQuery({
    queryKey: [path, params],
    queryFn: ({ pageParam }) => get<Answer>(path, { ...params, cursor: pageParam }),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => ({ ...pages[0], items: pages.flatMap((page) => page.items) }) as Answer,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => {
      const first = state.data?.pages[0];
      return first && pollMs ? pollMs(first) : false;
    },
    meta: { liveOn },
  });
}
