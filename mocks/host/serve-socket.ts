import { admitSocket } from '#api/sessions/socket.ts';
import type { Problem } from '#core/refusal.ts';
import type { Fetch } from './client.ts';
import type { Frame } from './socket-link.ts';

/** Serves the socket at the other end of `port`. MSW has opened it already, so a refusal closes it. */
export async function serveSocket(fetch: Fetch, handshake: Request, port: MessagePort): Promise<void> {
  const post = (frame: Frame) => port.postMessage(frame);
  const admitted = await admitSocket(fetch, handshake);
  if (typeof admitted !== 'function') {
    const { status, code } = (await admitted.json()) as Problem;
    return post({ code: 4000 + status, reason: code });
  }
  const listener = admitted({ send: post, close: (code, reason) => post({ code, reason }) });
  port.onmessage = ({ data }: MessageEvent<Frame>) =>
    typeof data === 'string' ? listener.receive(data) : listener.closed();
}
