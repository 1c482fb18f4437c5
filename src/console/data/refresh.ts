import type { Query } from '@tanstack/react-query';
import type { LoggedEvent } from '#core/event.ts';
import { queryClient } from './query-client.ts';

const MIN_PAUSE_MS = 150;

const outdated = new Set<Query>();
let refreshing = false;

/** Fetches again what these events may have changed, or everything. A flood of events costs no more than a few. */
export function refresh(events?: LoggedEvent[]): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    const liveOn = query.meta?.liveOn;
    if (!events || !liveOn || events.some(liveOn)) outdated.add(query);
  }
  if (!refreshing) void refreshInRounds();
}

async function refreshInRounds(): Promise<void> {
  refreshing = true;
  while (outdated.size > 0) {
    // A fetch under way may have read before the change, so its query waits for a later round.
    const due = new Set([...outdated].filter((query) => query.state.fetchStatus === 'idle'));
    for (const query of due) outdated.delete(query);
    void queryClient.invalidateQueries({ predicate: (query) => due.has(query) });
    await new Promise((resolve) => setTimeout(resolve, MIN_PAUSE_MS));
  }
  refreshing = false;
}
