import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import type { BrowserContextOptions } from '@playwright/test';
import react from '@vitejs/plugin-react';
import { Hono } from 'hono';
import { build } from 'vite';
import { builtPages, servePages } from '#server/http/pages.ts';
import { precompress } from '../../scripts/precompress.ts';
import { fill } from '../server/fill.ts';
import { serveFilled } from '../server/store.ts';

/** What a browser needs in order to visit it. */
export type Site = Pick<BrowserContextOptions, 'baseURL' | 'extraHTTPHeaders'>;

/** With the server's own code for static files, so that all sites are cached and compressed alike. */
async function serveFolder(folder: string, cleanUp: AsyncDisposableStack): Promise<Site> {
  const { fetch } = new Hono().use(servePages(folder));
  const { port } = await new Promise<AddressInfo>((listening) => {
    const server = serve({ fetch, port: 0, hostname: '127.0.0.1' }, listening);
    cleanUp.defer(() => void server.close());
  });
  return { baseURL: `http://127.0.0.1:${port}` };
}

export async function barePage(cleanUp: AsyncDisposableStack): Promise<Site> {
  const outDir = cleanUp.use(await mkdtempDisposable(join(tmpdir(), 'bare-page-'))).path;
  await build({
    configFile: false,
    logLevel: 'error',
    root: join(import.meta.dirname, 'bare-page'),
    plugins: [react(), precompress],
    build: { outDir, target: 'esnext' },
  });
  const rows = Array.from({ length: 30 }, (_, at) => ({ id: `row${at}`, name: `Request ${at}` }));
  await writeFile(join(outDir, 'rows.json'), JSON.stringify(rows));
  return serveFolder(outDir, cleanUp);
}

export function demo(cleanUp: AsyncDisposableStack): Promise<Site> {
  return serveFolder(builtPages('demo'), cleanUp);
}

export async function served(pending: number, cleanUp: AsyncDisposableStack): Promise<Site> {
  const { server } = await serveFilled('SQLite', cleanUp, (backend) => fill(backend, 0, pending));
  return { baseURL: server.url, extraHTTPHeaders: { Authorization: `Bearer ${server.keys.admin}` } };
}
