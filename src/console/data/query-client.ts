import { notifyManager, QueryClient } from '@tanstack/react-query';
import type { LoggedEvent } from '#core/event.ts';
import { SECOND } from '#core/time.ts';
import { codeOf } from './http.ts';

declare module '@tanstack/react-query' {
  interface Register {
    /** `liveOn` picks the events after which a query is fetched again. Without it, every event does. */
    queryMeta: { liveOn?: (event: LoggedEvent) => boolean };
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
