import { useQuery } from '@tanstack/react-query';
import type { Listed } from '#api/approvals/list.ts';
import type { Page } from '#core/fields.ts';
import { useClock } from '#console/data/clock.ts';
import { get } from '#console/data/http.ts';
import { isNearExpiry } from '#console/deciding/countdown.tsx';
import { START_UP_MS, useAfter } from '#console/ui/use-after.ts';

const MAX_OF_A_KIND = 10;

export interface Alert {
  key: string;
  kind: 'expiring' | 'escalated';
  approval: Listed;
}

function useMostUrgent(view: 'mine' | 'escalated'): Listed[] | undefined {
  return useQuery({
    queryKey: ['alerts', view],
    queryFn: () => get<Page<Listed>>('/v1/approvals', { view, limit: MAX_OF_A_KIND, abridge: true }),
    enabled: useAfter(START_UP_MS),
    meta: { liveOn: ({ action }) => /^approval\.(required|escalated|resolved|decide)$/.test(action) },
  }).data?.items;
}

/** Read from the queue and not from events, so that none is missed while the console is closed. */
export function useAlerts(): Alert[] | undefined {
  const [mine, escalated] = [useMostUrgent('mine'), useMostUrgent('escalated')];
  const expiring = useClock((now) => mine?.filter((approval) => isNearExpiry(approval, now)).length);
  if (!mine || !escalated) return undefined;
  const as = (kind: Alert['kind']) => (approval: Listed) => ({
    key: `${kind} ${approval.id}`,
    kind,
    approval,
  });
  return [...mine.slice(0, expiring).map(as('expiring')), ...escalated.map(as('escalated'))];
}
