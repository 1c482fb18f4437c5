import { EventSourceParserStream } from 'eventsource-parser/stream';
import { SECOND } from '#core/time.ts';
import { fetchApi } from './http.ts';

/** The backend writes at least every 15 seconds, so a longer silence is a dead connection. */
export const SILENCE_MS = 40 * SECOND;
const MAX_RETRY_MS = 5 * SECOND;

export type StreamNews =
  | { kind: 'open' | 'alive' | 'lost' | 'refused' }
  /** `data` is the event as JSON text. */
  | { kind: 'event'; data: string };

/** Reads the tenant's events until `stop`, and reconnects from `cursor()` whenever it is cut off. */
export async function readEventStream(
  cursor: () => number | undefined,
  tell: (news: StreamNews) => void,
  stop: AbortSignal,
): Promise<void> {
  for (let failures = 0; !stop.aborted; failures++) {
    const attempt = new AbortController();
    const signal = AbortSignal.any([stop, attempt.signal]);
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const stillAlive = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    stillAlive();
    addEventListener('offline', () => attempt.abort(), { signal });
    try {
      const after = cursor();
      const headers: HeadersInit = after === undefined ? {} : { 'Last-Event-ID': String(after) };
      const response = await fetchApi('/v1/events', { headers, signal });
      if (response.status === 401) tell({ kind: 'refused' });
      if (!response.ok || !response.body) throw new Error(response.statusText);
      failures = 0;
      tell({ kind: 'open' });
      const onComment = () => {
        stillAlive();
        tell({ kind: 'alive' });
      };
      const events = response.body
        .pipeThrough(new TextDecoderStream(), { signal })
        .pipeThrough(new EventSourceParserStream({ onComment }));
      for await (const { data } of events) {
        stillAlive();
        tell({ kind: 'event', data });
      }
    } catch {
      // One cut is ordinary. It is an outage when connecting again fails too.
      if (failures > 0 && !stop.aborted) tell({ kind: 'lost' });
    }
    clearTimeout(watchdog);
    attempt.abort();
    await new Promise((resolve) => setTimeout(resolve, Math.min(MAX_RETRY_MS, 100 * 2 ** failures)));
  }
}
