import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { drain, listen, type Address } from './http/listen.ts';
import { builtPages, servePages } from './http/pages.ts';

/** Serves files only: the demo's backend runs, and keeps its data, in each visitor's browser. */
export async function startDemo(address: Address) {
  const { server, url } = await listen(address);
  server.on('request', getRequestListener(new Hono().get('*', servePages(builtPages('demo'))).fetch));
  return { url, close: () => drain(server) };
}
