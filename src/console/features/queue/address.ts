import { useMemo } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { GroupKey } from '#api/approvals/overview.ts';
import { withQuery } from '#console/data/http.ts';
import { useMe } from '#console/data/me.ts';

export const VIEWS = { mine: 'For me', waiting: 'Waiting', escalated: 'Escalated', all: 'All' };
export const GROUPINGS: Record<GroupKey, string> = { tool: 'Tool', agent_id: 'Agent', run_id: 'Run' };
const NARROWERS = ['q', 'risk', 'agent_id', 'tool', 'run_id'] as const;

export type View = keyof typeof VIEWS;
type Name = (typeof NARROWERS)[number] | 'view' | 'status' | 'sort' | 'group' | 'in';
export type Params = Partial<Record<Name, string>>;

export const UNNARROWED: Params = Object.fromEntries(NARROWERS.map((name) => [name, undefined]));

export type Address = ReturnType<typeof readAddress>;

function oneOf<T extends object>(choices: T, name: string | undefined): keyof T | undefined {
  return name !== undefined && Object.hasOwn(choices, name) ? (name as keyof T) : undefined;
}

/** All that says which requests are listed, and how, is in the URL. */
export function readAddress(search: string, onHistory: boolean, defaultView: View) {
  const given: Params = Object.fromEntries(new URLSearchParams(search));
  const status = given.status || (onHistory ? 'decided' : undefined);
  const params = { ...given, status };
  const isHistory = status !== undefined && status !== 'pending';
  const view = isHistory ? undefined : (oneOf(VIEWS, given.view) ?? (status ? 'all' : defaultView));
  const { q, risk, agent_id, tool, run_id, sort } = given;
  const filter = {
    ...(view && view !== 'all' ? { view } : { status: status ?? 'pending' }),
    q,
    risk,
    agent_id,
    tool,
    run_id,
  };
  return {
    params,
    isHistory,
    view,
    filter,
    sort,
    /** Equal for two addresses with the same list. */
    listKey: withQuery('', { ...filter, sort }),
    groupBy: isHistory ? undefined : oneOf(GROUPINGS, given.group),
    isNarrowed: NARROWERS.some((name) => given[name]),
    /** What a link to a request carries, in order to keep this list beside it. */
    search: withQuery('', params),
    /** This list, with no request open. */
    pathWith: (change: Params) => withQuery(isHistory ? '/history' : '/', { ...params, ...change }),
  };
}

export function useAddress(): Address {
  const { pathname, search } = useLocation();
  const onHistory = pathname === '/history';
  // A viewer can decide nothing, so "For me" would always be empty.
  const defaultView = useMe()?.role === 'viewer' ? 'all' : 'mine';
  return useMemo(() => readAddress(search, onHistory, defaultView), [search, onHistory, defaultView]);
}

export function useChangeAddress(address: Address) {
  const navigate = useNavigate();
  return (change: Params, { replace = false } = {}) => void navigate(address.pathWith(change), { replace });
}
