import { notifyManager, QueryClient } from '@tanstack/react-query';
import { SECOND } from '#core/time.ts';
import { codeOf } from './http.ts';
import type { LiveOn } from './live-on.ts';

declare module '@tanstack/react-query' {
  interface Register {
    /** Without `liveOn`, a query is fetched again after every event. */
    queryMeta: { liveOn?: LiveOn };
  }
}

// The default is a timer, which lets a frame or a key come between an answer and its render.
notifyManager.setScheduler(queueMicrotask);

const RETRY_MS = 3 * SECOND;
const isOutage = (error: unknown) => codeOf(error) === 'UNREACHABLE' || codeOf(error) === 'UNAVAILABLE';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // Sharing would rebuild exact numbers as plain objects.
      structuralSharing: false,
      // The event stream says when something is stale, and when the backend is back.
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      retry: false,
      refetchInterval: ({ state }) => isOutage(state.error) && RETRY_MS,
      networkMode: 'always',
    },
    // A change must fail where it is seen, and not be sent by itself later.
    mutations: { networkMode: 'always' },
  },
});
