import { createStore } from 'zustand/vanilla';
import { PERSONA_HEADER } from '../host/personas.ts';
import type { Forwarded, FromWorker, Reply, Status, ToWorker } from '../worker/messages.ts';
import { currentPersona, startSettings } from './settings.ts';

const worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
const send = (message: ToWorker, transfer: Transferable[] = []) => worker.postMessage(message, transfer);
send({ kind: 'start', ...startSettings });

const tellVisibility = () => send({ kind: 'visibility', visible: !document.hidden });
document.addEventListener('visibilitychange', tellVisibility);
tellVisibility();

/** Set when the backend is up, and again after each reset or move of the clock. */
export const backendStatus = createStore<Status | undefined>(() => undefined);

export const backendReady = new Promise<void>((resolve, reject) => {
  const fail = (reason: string) => reject(new Error(`The embedded backend did not start. ${reason}`));
  worker.addEventListener('error', (event) => fail(event.message || 'Its worker could not be loaded.'));
  worker.addEventListener('message', ({ data }: MessageEvent<FromWorker>) => {
    if (data.kind === 'failed') return fail(data.reason);
    backendStatus.setState(data.status);
    resolve();
  });
});

/** Hands a request to the worker as it is, under the API's own `path`. */
export async function forward(request: Request, path: string): Promise<Response> {
  const headers = new Headers(request.headers);
  if (!headers.has(PERSONA_HEADER)) headers.set(PERSONA_HEADER, currentPersona());
  const bytes = await request.arrayBuffer();
  const message: Forwarded = {
    kind: 'request',
    url: new URL(path, request.url).href,
    method: request.method,
    headers: [...headers],
    body: bytes.byteLength > 0 ? bytes : null,
  };
  await backendReady;

  const { port1, port2 } = new MessageChannel();
  send(message, [port2, bytes]);
  request.signal.addEventListener('abort', () => port1.postMessage('abort'));
  const { body, ...init } = await new Promise<Reply>((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
  });
  port1.close();
  return new Response(
    body instanceof ReadableStream
      ? body.pipeThrough(new TransformStream(), { signal: request.signal })
      : body,
    init,
  );
}

/** Hands the worker a WebSocket's handshake, and the port that carries its frames. */
export function forwardSocket(url: string, headers: Forwarded['headers'], port: MessagePort): void {
  send({ kind: 'socket', url, method: 'GET', headers, body: null }, [port]);
}
