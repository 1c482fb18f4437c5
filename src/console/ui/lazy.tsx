import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { ErrorState, LoadingState } from './states.tsx';

/**
 * A component in a chunk of its own. Unlike with `React.lazy`, a loaded one renders at once, a new one is
 * not held back by Suspense's 300 ms, and a chunk that fails to load leaves the page around it standing.
 * With `quiet`, nothing shows until it is there.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
) {
  let loaded: { Component: ComponentType<Props> } | undefined;
  const preload = async () => (loaded ??= { Component: await load() });

  function Lazy(props: Props): ReactNode {
    const [state, setState] = useState<typeof loaded | Error>(loaded);
    useEffect(() => {
      if (!state) preload().then(setState, setState);
    }, [state]);
    if (state && 'Component' in state) return <state.Component {...props} />;
    if (quiet) return null;
    // A browser does not fetch a failed module again before a reload.
    return state ? <ErrorState error={state} onRetry={() => location.reload()} /> : <LoadingState />;
  }
  // Whoever needs the component later will meet the failure.
  return Object.assign(Lazy, { preload: () => void preload().catch(() => {}) });
}
