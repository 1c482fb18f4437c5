import { MINUTE, shortDuration } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';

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
