import { InvalidArgumentError, Option } from 'commander';
import { DAY, SECOND } from '#core/time.ts';

const LONGEST = (7 * DAY) / SECOND;

function readSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= LONGEST) return seconds;
  throw new InvalidArgumentError(`It must be a number of seconds, above 0 and up to ${LONGEST}.`);
}

/** The default stays under the minute after which callers commonly give up. */
export function waitOption(): Option {
  return new Option(
    '--wait <seconds>',
    "how long a call waits for a decision; keep it under the caller's timeout",
  )
    .argParser(readSeconds)
    .default(50);
}
