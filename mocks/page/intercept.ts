import { setupWorker } from 'msw/browser';
import { http } from 'msw/http';
import { forward } from './backend.ts';

const BASE = import.meta.env.BASE_URL;

/** Under a base path the API answers both there and at the root. */
function apiPath(request: Request): string | undefined {
  const { origin, pathname, search } = new URL(request.url);
  const path = pathname.startsWith(`${BASE}v1/`) ? pathname.slice(BASE.length - 1) : pathname;
  return origin === location.origin && path.startsWith('/v1/') ? path + search : undefined;
}

const handlers = [
  http.all(
    ({ request }) => apiPath(request) !== undefined,
    ({ request }) => forward(request, apiPath(request) ?? ''),
  ),
];

/** Sends this page's API requests to the embedded backend. */
export async function intercept(): Promise<void> {
  try {
    await setupWorker(...handlers).start({
      quiet: true,
      onUnhandledFrame: 'bypass',
      serviceWorker: { url: `${BASE}mockServiceWorker.js` },
    });
  } catch {
    // MSW does this by itself where service workers are missing, but not where they are blocked.
    const { interceptInPage } = await import('./intercept-in-page.ts');
    interceptInPage(handlers);
  }
}
