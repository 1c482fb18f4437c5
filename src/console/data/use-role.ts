import { atLeast, type Rank } from '#core/roles.ts';
import { useMe } from './me.ts';

/** Whether to offer something that needs this rank. The backend has the last word. */
export function useHasRole(rank: Rank): boolean {
  const me = useMe();
  return me !== undefined && atLeast(me.role, rank);
}
