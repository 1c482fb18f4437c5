import { useEffect, useState } from 'react';

/** What the first row and card can do without waits this long. */
export const START_UP_MS = 600;

/** True once the component has been there for `ms`. */
export function useAfter(ms: number): boolean {
  const [passed, setPassed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setPassed(true), ms);
    return () => clearTimeout(timer);
  }, [ms]);
  return passed;
}
