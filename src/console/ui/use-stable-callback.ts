import { useCallback, useLayoutEffect, useRef } from 'react';

/** One function for a component's whole life, which calls the `callback` of the render that is on screen. */
export function useStableCallback<Args extends unknown[]>(callback: (...args: Args) => void) {
  const latest = useRef(callback);
  useLayoutEffect(() => void (latest.current = callback));
  return useCallback((...args: Args) => latest.current(...args), []);
}
