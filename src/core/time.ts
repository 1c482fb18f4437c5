export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** Lets the console count down by the backend's clock and not the device's. */
export const SERVER_TIME_HEADER = 'X-Server-Time';

/** `45s`, `12m`, `3h 5m`, `2d`. It rounds down, so that time left is never overstated. */
export function shortDuration(ms: number): string {
  const whole = (unit: number, of = ms) => Math.floor(Math.max(0, of) / unit);
  if (ms < MINUTE) return `${whole(SECOND)}s`;
  if (ms < HOUR) return `${whole(MINUTE)}m`;
  if (ms < 4 * HOUR && ms % HOUR >= MINUTE) return `${whole(HOUR)}h ${whole(MINUTE, ms % HOUR)}m`;
  return ms < 2 * DAY ? `${whole(HOUR)}h` : `${whole(DAY)}d`;
}
