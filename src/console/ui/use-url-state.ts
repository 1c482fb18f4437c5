import { useSearchParams } from 'react-router';

/** Filters kept in the query string, so that a view can be linked to. An absent one reads as `''`. */
export function useUrlState<Name extends string>(...names: Name[]) {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries(names.map((name) => [name, params.get(name) ?? '']));

  function change(changes: Partial<Record<Name, string>>): void {
    // From the address itself: the router's copy lags while it renders an earlier change.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries<string | undefined>(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  }
  return [values as Record<Name, string>, change] as const;
}
