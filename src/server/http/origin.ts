import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';
import { refuse } from '#api/refused.ts';
import type { Site } from '../site.ts';

/** A WebSocket opens with a GET, yet can decide. */
export function isUnsafe({ req }: Context): boolean {
  return (req.method !== 'GET' && req.method !== 'HEAD') || req.header('Upgrade') !== undefined;
}

/** Refuses what another site's page made the browser send. On plain HTTP only `Origin` tells. */
export function requireOwnOrigin({ req }: Context, { url }: Site): void {
  const origin = URL.parse(req.header('Origin') ?? '');
  const fetchSite = req.header('Sec-Fetch-Site');
  const isOwn = fetchSite
    ? fetchSite === 'same-origin'
    : origin && (origin.origin === url || origin.host === req.header('Host'));
  if (!isOwn)
    refuse('FORBIDDEN', "This request did not come from Countersign's own pages: its Origin differs.");
}

/** The caller's address, as told by the proxies that the operator runs and by nobody else. */
export function addressOf({ req, env }: Context, { settings, url }: Site): string {
  // The server speaks no TLS, so an https address means that a proxy does.
  const proxies = settings.PROXIES ?? Number(url.startsWith('https:'));
  const forwarded = proxies > 0 ? req.header('X-Forwarded-For')?.split(',').at(-proxies)?.trim() : undefined;
  return forwarded ?? (env as HttpBindings).incoming.socket.remoteAddress ?? '';
}

export function isFromThisMachine(context: Context, site: Site): boolean {
  const address = addressOf(context, site);
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback';
}
