import { STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Hono } from 'hono';
import { WebSocketServer, type WebSocket } from 'ws';
import { admitSocket, type Converse } from '#api/sessions/socket.ts';
import { LIMITS } from '#core/limits.ts';
import { SECOND } from '#core/time.ts';

/** Keeps proxies from dropping a quiet socket, and finds one whose client has vanished. */
const PING_MS = 30 * SECOND;
const MAX_UNREAD_BYTES = 2 * LIMITS.requestBytes;

export function serveSockets(server: Server, app: Hono): void {
  const options = {
    noServer: true,
    clientTracking: false,
    maxPayload: LIMITS.requestBytes,
    // A client that does not answer a close must not hold up a shutdown.
    closeTimeout: 2 * SECOND,
  };
  const sockets = new WebSocketServer(options);

  async function upgrade(incoming: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const handshake = new Request(`http://localhost${incoming.url}`, {
      headers: incoming.headers as HeadersInit,
    });
    const admitted = await admitSocket((request) => app.fetch(request, { incoming }), handshake);
    if (typeof admitted === 'function')
      return sockets.handleUpgrade(incoming, stream, head, (socket) => converse(socket, admitted));

    const { status, headers } = admitted;
    const lines = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      `Content-Type: ${headers.get('Content-Type')}`,
    ];
    stream.end([...lines, 'Connection: close', '', await admitted.text()].join('\r\n'), () =>
      stream.destroy(),
    );
  }

  server.on('upgrade', (incoming, stream, head) => {
    const drop = () => stream.destroy();
    upgrade(incoming, stream.on('error', drop), head).catch(drop);
  });
}

function converse(socket: WebSocket, start: Converse): void {
  const listener = start({
    send: (text) => new Promise((sent) => socket.send(text, () => sent())),
    close: (code, reason) => socket.close(code, reason),
  });
  let answered = true;
  const pinging = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_MS);

  socket
    .on('pong', () => (answered = true))
    .on('message', (data: Buffer) => {
      if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
      else listener.receive(data.toString());
    })
    // The library closes the socket itself, with the code that names the fault.
    .on('error', () => {})
    .on('close', () => {
      clearInterval(pinging);
      listener.closed();
    });
}
