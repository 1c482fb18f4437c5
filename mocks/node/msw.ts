// The entry of `countersign/msw`.
import type { AnyHandler } from 'msw';
import { http } from 'msw/http';
import { ws } from 'msw/ws';
import { Countersign } from '#sdk/client/client.ts';
import { nodeSchemaChecker } from '#server/schema-checker.ts';
import { openSqlite } from '#server/sqlite.ts';
import { clientAs } from '../host/client.ts';
import { startDemoHost } from '../host/host.ts';
import { DEFAULT_PERSONA, PERSONA_HEADER, type Persona } from '../host/personas.ts';
import { serveSocket } from '../host/serve-socket.ts';
import { linkSocket } from '../host/socket-link.ts';

export type { Persona };

export interface MockOptions {
  /** The address that the handlers answer at. By default `http://countersign.test`. */
  url?: string;
  /** How many demo approvals it starts with. By default none, and no tools or policies either. */
  pending?: number;
}

/** The embedded backend, in memory, as MSW handlers for tests in Node. A persona's name is its API key. */
export async function mockCountersign({ url = 'http://countersign.test', pending = 0 }: MockOptions = {}) {
  const base = new URL(url).href.replace(/\/$/, '');
  const database = openSqlite(':memory:');
  const host = await startDemoHost({ database, checkArguments: nodeSchemaChecker(), pending });
  const asAdmin = clientAs('admin', host.fetch);
  const inner = (address: string) => `http://localhost${address.slice(base.length)}`;

  async function forward({ request }: { request: Request }): Promise<Response> {
    const headers = new Headers(request.headers);
    const key = /^Bearer +(\S+)$/i.exec(headers.get('Authorization') ?? '')?.[1];
    if (key) headers.set(PERSONA_HEADER, key);
    const { method, signal } = request;
    const body = request.body && (await request.arrayBuffer());
    return host.fetch(new Request(inner(request.url), { method, headers, body, signal }));
  }

  const handlers: AnyHandler[] = [
    http.all(({ request }) => request.url.startsWith(`${base}/v1/`), forward),
    ws
      .link(`${base.replace(/^http/, 'ws')}/v1/sessions/:id/ws`)
      .addEventListener('connection', ({ client }) => {
        const [{ href, searchParams }, port] = linkSocket(client);
        const headers = { [PERSONA_HEADER]: searchParams.get('persona') ?? DEFAULT_PERSONA };
        void serveSocket(host.fetch, new Request(inner(href), { headers }), port);
      }),
  ];

  return {
    url: base,
    handlers,
    /** A client that reaches the backend through the handlers. */
    client: (persona: Persona) => new Countersign({ url: base, apiKey: persona }),
    /** Moves the backend's clock on, and meets the deadlines on the way. */
    advance: (minutes: number) =>
      asAdmin<{ now: string }>('POST', '/v1/demo/clock', { advance_minutes: minutes }),
    /** Back to how it started. */
    reset: () => asAdmin<{ now: string }>('POST', '/v1/demo/reset', { pending }),
    close: () => host.backend.close().then(() => database.db.destroy()),
  };
}
