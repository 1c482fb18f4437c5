import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import type { Listed } from '#api/approvals/list.ts';
import type { Page } from '#core/fields.ts';
import { LIMITS } from '#core/limits.ts';
import { keepIfSame } from '#console/data/approvals.ts';
import { get } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { useOwnDecisions } from '#console/data/own-decisions.ts';
import type { Address } from './address.ts';
import { ROW_HEIGHT, type Rows } from './rows.ts';

const STEP = 20;

interface Slice extends Page<Listed> {
  listKey: string;
  isMine: boolean;
  offset: number;
  askedAt: number;
}

/** A screenful, and a step more on each side. */
function screenLimit(): number {
  return Math.min(LIMITS.pageSize, (Math.ceil(innerHeight / ROW_HEIGHT / STEP) + 2) * STEP);
}

export function sliceQuery(
  { filter, sort }: Pick<Address, 'filter' | 'sort'>,
  listKey: string,
  offset = 0,
  limit = screenLimit(),
) {
  return queryOptions({
    queryKey: ['approvals', listKey, offset, limit],
    async queryFn(): Promise<Slice> {
      const askedAt = performance.now();
      const page = await get<Page<Listed>>('/v1/approvals', {
        ...filter,
        sort,
        offset,
        limit,
        abridge: true,
      });
      return { ...page, listKey, isMine: 'view' in filter && filter.view === 'mine', offset, askedAt };
    },
    staleTime: Infinity,
    gcTime: 0,
    structuralSharing(earlier, later) {
      const known = new Map((earlier as Slice | undefined)?.items.map((item) => [item.id, item]));
      const slice = later as Slice;
      const items = slice.items.map((item) => keepIfSame(known.get(item.id), item));
      // A placeholder comes through here on each render, and a new object would cause the next.
      return items.every((item, at) => item === slice.items[at]) ? slice : { ...slice, items };
    },
    meta: { liveOn: eventsAbout('approval', 'member') },
  });
}

/** Only the rows around the screen are ever loaded, so a list of any length costs the same. */
export function useRows(address: Address) {
  const { listKey } = address;
  const [place, setPlace] = useState({ listKey, offset: 0 });
  if (place.listKey !== listKey) setPlace({ listKey, offset: 0 });
  const { data, error, refetch, isPlaceholderData } = useQuery({
    ...sliceQuery(address, listKey, place.listKey === listKey ? place.offset : 0),
    placeholderData: keepPreviousData,
  });

  function loadAround(firstVisible: number) {
    const offset = Math.max(0, (Math.floor(firstVisible / STEP) - 1) * STEP);
    if (offset !== place.offset && data?.listKey === listKey) setPlace({ listKey, offset });
  }
  return { data: useWithOwnDecisions(data), error, refetch, loadAround, isPlaceholderData };
}

function useWithOwnDecisions(slice: Slice | undefined): Rows | undefined {
  const sending = useOwnDecisions((own) => own.sending);
  const answers = useOwnDecisions((own) => own.answers);
  return useMemo(() => {
    if (!slice) return undefined;
    const items = slice.items.flatMap((listed) => {
      const answer = answers.get(listed.id);
      const approval = answer && answer.at > slice.askedAt ? answer.approval : listed;
      const hasLeft = sending.has(listed.id) || !approval.allowed_actions.includes('approve');
      return slice.isMine && hasLeft ? [] : approval;
    });
    return { ...slice, items, total: slice.total - (slice.items.length - items.length) };
  }, [slice, sending, answers]);
}
