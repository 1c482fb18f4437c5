import { queryClient } from '#console/data/query-client.ts';
import { readAddress } from './address.ts';
import { sliceQuery } from './use-rows.ts';

/** Asks for the first rows before React starts, so that the backend and the first render work side by side. */
export function prefetchRows({ pathname, search }: Location): void {
  const [screen] = pathname.slice(import.meta.env.BASE_URL.length).split('/');
  if (screen !== '' && screen !== 'history' && screen !== 'approvals') return;
  const address = readAddress(search, screen === 'history', 'mine');
  if (!address.groupBy) void queryClient.prefetchQuery(sliceQuery(address, address.listKey));
}
