import type { IncomingMessage } from 'node:http';

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  timeoutMs: number;
  signal: AbortSignal | undefined;
}

export type Transport = (
  url: string,
  outgoing: Outgoing,
) => Promise<[status: number, contentType: string | null | undefined, text: string]>;

export type Fetch = (url: string, init: RequestInit) => Response | Promise<Response>;

/** The default. It takes a fraction of the CPU and of the start-up time that `fetch` does. */
export const nodeTransport: Transport = (url, { body, timeoutMs, ...options }) =>
  new Promise((resolve, reject) => {
    const read = (response: IncomingMessage) => {
      let text = '';
      response
        .setEncoding('utf8')
        .on('data', (chunk: string) => (text += chunk))
        .on('end', () => resolve([response.statusCode ?? 0, response.headers['content-type'], text]))
        .on('error', reject);
    };
    const http = process.getBuiltinModule(url.startsWith('https:') ? 'node:https' : 'node:http');
    const request = (http as typeof import('node:http')).request(
      url,
      { ...options, timeout: timeoutMs },
      read,
    );
    request
      .on('error', reject)
      .on('timeout', () => request.destroy(new Error('No answer came in time')))
      .end(body);
  });

export function fetchTransport(fetch: Fetch): Transport {
  return async (url, { timeoutMs, signal, ...init }) => {
    const signals = [AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])];
    const response = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.any(signals) });
    return [response.status, response.headers.get('Content-Type'), await response.text()];
  };
}
