import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../http/listen.ts';

/** Lets a server deliver to a receiver on this machine. */
export const ALLOW_LOOPBACK = { COUNTERSIGN_ALLOW_PRIVATE_WEBHOOKS: '127.0.0.1' };

interface Received {
  path: string;
  headers: Record<string, string>;
  text: string;
  body: any;
}

/** A webhook's far end, on loopback. Replace `answer` to make it fail. */
export async function startReceiver() {
  const { server, url } = await listen({ host: '127.0.0.1', port: 0 });
  const receiver = {
    url,
    received: [] as Received[],
    answer: (response: ServerResponse): unknown => response.end(),
    close: () => server.close().closeAllConnections(),
  };
  server.on('request', async (request, response) => {
    // A sender that is killed half-way has delivered nothing.
    const raw = await text(request).catch(() => undefined);
    if (!raw) return;
    const headers = request.headers as Record<string, string>;
    receiver.received.push({ path: request.url ?? '', headers, text: raw, body: JSON.parse(raw) });
    receiver.answer(response);
  });
  return receiver;
}
