import { create } from 'zustand';
import { SECOND } from '#core/time.ts';

let skewMs = 0;

/** The backend's time, which is what deadlines go by. The device's clock may be wrong. */
function serverNow(): number {
  return Date.now() + skewMs;
}

const useLastTick = create(serverNow);
const tick = () => useLastTick.setState(serverNow());
setInterval(tick, SECOND);

export function noteServerTime(header: string | null): void {
  if (!header) return;
  const drift = Number(header) - serverNow();
  // Less than this is the answer's time in transit.
  if (Math.abs(drift) < SECOND) return;
  skewMs += drift;
  tick();
}

/** Reads something off the backend's clock each second, and renders again only when it differs. */
export function useClock<T extends string | number | boolean | undefined>(read: (now: number) => T): T {
  useLastTick(read);
  return read(serverNow());
}
