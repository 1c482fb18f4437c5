import { SILENCE_MS, type StreamNews } from './event-stream.ts';

type Message = StreamNews | { kind: 'claim'; at: number } | { kind: 'leave' };
type Read = (tell: (news: StreamNews) => void, stop: AbortSignal) => Promise<void>;

/**
 * A browser allows six connections to a host, so the tab that was last in front reads the stream and
 * passes it on to the others. Web Locks would not do: plain HTTP has none.
 */
export function shareBetweenTabs(name: string, read: Read): Read {
  return async (tell, stop) => {
    const channel = new BroadcastChannel(name);
    const post = (message: Message) => channel.postMessage(message);
    let reading: { since: number; controller: AbortController } | undefined;
    let takeOver: ReturnType<typeof setTimeout> | undefined;

    function claim() {
      if (reading) return;
      clearTimeout(takeOver);
      // The fraction breaks a tie.
      reading = { since: Date.now() + Math.random(), controller: new AbortController() };
      post({ kind: 'claim', at: reading.since });
      void read((news) => {
        tell(news);
        if (!stop.aborted) post(news);
      }, reading.controller.signal);
    }
    function release() {
      reading?.controller.abort();
      reading = undefined;
    }
    function leave() {
      if (reading) post({ kind: 'leave' });
      release();
      clearTimeout(takeOver);
    }

    channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === 'leave') return claim();
      if (data.kind !== 'claim') tell(data);
      else if (reading && data.at > reading.since) release();
      clearTimeout(takeOver);
      if (!reading) takeOver = setTimeout(claim, SILENCE_MS);
    };
    addEventListener('focus', claim, { signal: stop });
    addEventListener('pageshow', claim, { signal: stop });
    addEventListener('pagehide', leave, { signal: stop });
    stop.addEventListener('abort', () => {
      leave();
      channel.close();
    });
    claim();
  };
}
