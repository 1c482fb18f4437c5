import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import type { MiddlewareHandler } from 'hono';
import { every } from 'hono/combine';
import { secureHeaders } from 'hono/secure-headers';

const SELF = ["'self'"];
const NONE = ["'none'"];
/** What the router has no screen for: these get a 404, never the page. */
const NOT_A_SCREEN = /^\/(v1|auth|assets)\//;

export function builtPages(build: 'console' | 'demo'): string {
  return fileURLToPath(new URL(`dist/${build}`, import.meta.resolve('#package.json')));
}

const guarded = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: SELF,
    // The schema checker compiles schemas to functions.
    scriptSrc: [...SELF, "'unsafe-eval'"],
    imgSrc: [...SELF, 'data:'],
    objectSrc: NONE,
    baseUri: NONE,
    formAction: SELF,
    frameAncestors: NONE,
  },
  xFrameOptions: 'DENY',
  referrerPolicy: 'same-origin',
  // These three are the TLS proxy's to set. On plain HTTP a browser only complains of them.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

/** Serves a built single-page app: its files as compressed at build time, and its page for every screen. */
export function servePages(root: string): MiddlewareHandler {
  if (!existsSync(join(root, 'index.html'))) {
    return async (context, next) =>
      NOT_A_SCREEN.test(context.req.path)
        ? next()
        : context.text(
            'This is not built. In a checkout, use `npm run serve`, or `npm start` for the demo.',
            503,
          );
  }
  const file = serveStatic({ root, precompressed: true });
  const page = serveStatic({ root, path: 'index.html', precompressed: true });

  return every(guarded, async (context, next) => {
    const { path } = context.req;
    // An asset's name holds the hash of its content.
    context.header(
      'Cache-Control',
      path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
    );
    const found = await file(context, async () => {});
    if (found) return found;
    context.header('Cache-Control', 'no-cache');
    return NOT_A_SCREEN.test(path) ? next() : page(context, next);
  });
}
