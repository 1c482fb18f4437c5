import type { WebSocketClientHandle } from '@mswjs/interceptors/WebSocket';

/** What passes between the two ends of a socket's port: a message, or the close. */
export type Frame = string | { code?: number; reason?: string };

/** Ties a socket that MSW has intercepted to a port, and returns the other end with the socket's HTTP address. */
export function linkSocket(client: WebSocketClientHandle): [url: URL, port: MessagePort] {
  const { port1: port, port2 } = new MessageChannel();
  const post = (frame: Frame) => port.postMessage(frame);
  port.onmessage = ({ data }: MessageEvent<Frame>) =>
    typeof data === 'string' ? client.send(data) : client.close(data.code, data.reason);
  client.addEventListener('message', ({ data }) => post(typeof data === 'string' ? data : 'Not text'));
  client.addEventListener('close', () => {
    post({});
    port.close();
  });
  return [httpAddress(client.url), port2];
}

export function httpAddress(socketUrl: URL): URL {
  return new URL(socketUrl.href.replace(/^ws/, 'http'));
}
