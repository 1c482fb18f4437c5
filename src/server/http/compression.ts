import { Hono } from 'hono';
import { compress } from 'hono/compress';
import type { Site } from '../site.ts';
import { isFromThisMachine } from './origin.ts';

/** Long, repetitive answers. The rest are too short to gain, or are streams that must not be held back. */
const LISTS = ['/v1/approvals', '/v1/approvals/selection', '/v1/audit', '/v1/audit/export', '/v1/runs'];

/** Compresses lists for callers across a network. On this machine that would take longer than it saves. */
export function compressedLists(site: Site): Hono {
  const gzip = compress({ encoding: 'gzip' });
  return new Hono().on('GET', LISTS, (context, next) =>
    isFromThisMachine(context, site) ? next() : gzip(context, next),
  );
}
