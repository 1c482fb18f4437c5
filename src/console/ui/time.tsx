import { DAY, HOUR, MINUTE, SECOND } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';

/** `45s`, `12m`, `3h 5m`, `2d`. It rounds down, so that time left is never overstated. */
export function shortDuration(ms: number): string {
  const whole = (unit: number, of = ms) => Math.floor(Math.max(0, of) / unit);
  if (ms < MINUTE) return `${whole(SECOND)}s`;
  if (ms < HOUR) return `${whole(MINUTE)}m`;
  if (ms < 4 * HOUR && ms % HOUR >= MINUTE) return `${whole(HOUR)}h ${whole(MINUTE, ms % HOUR)}m`;
  return ms < 2 * DAY ? `${whole(HOUR)}h` : `${whole(DAY)}d`;
}

let fullFormat: Intl.DateTimeFormat | undefined;

export function fullTime(iso: string): string {
  fullFormat ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
  return fullFormat.format(new Date(iso));
}

/** Writes the tooltip when it is wanted, since the first `Intl` format takes longer than a frame. */
export function timeTooltip(iso: string) {
  return {
    dateTime: iso,
    onPointerEnter: ({ currentTarget }: { currentTarget: HTMLElement }) =>
      void (currentTarget.title = fullTime(iso)),
  };
}

export function TimeAgo({ at, className }: { at: string; className?: string }) {
  const text = useClock((now) => {
    const age = now - Date.parse(at);
    return age < MINUTE ? 'just now' : `${shortDuration(age)} ago`;
  });
  return (
    <time {...timeTooltip(at)} className={className}>
      {text}
    </time>
  );
}
