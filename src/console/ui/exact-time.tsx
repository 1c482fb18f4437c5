import { timeTooltip } from './time.tsx';

const FORMAT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

/** For a record, where the order of things matters more than their age. */
export function ExactTime({ at, className }: { at: string; className?: string }) {
  return (
    <time {...timeTooltip(at)} className={className}>
      {FORMAT.format(new Date(at))}
    </time>
  );
}
