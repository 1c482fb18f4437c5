export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** Lets the console count down by the backend's clock and not the device's. */
export const SERVER_TIME_HEADER = 'X-Server-Time';
