import { setupWorker } from 'msw/browser';
import { http } from 'msw/http';
import { apiPath } from './api-path.ts';
import { forward } from './backend.ts';
import { interceptInPage } from './intercept-in-page.ts';

const handlers = [
  http.all(
    ({ request }) => apiPath(request.url) !== undefined,
    ({ request }) => forward(request, apiPath(request.url) ?? ''),
  ),
];

/** Sends this page's API requests to the embedded backend. */
export async function intercept(): Promise<void> {
  if (!(await interceptInServiceWorker().catch(() => false))) interceptInPage(handlers);
}

/** Rejects where service workers are missing or blocked. */
async function interceptInServiceWorker(): Promise<boolean> {
  const { serviceWorker } = navigator;
  // A hard reload passes the service worker by. MSW would reload the page again, under the reader's eyes.
  if ((await serviceWorker.getRegistration()) && !serviceWorker.controller) return false;
  await setupWorker(...handlers).start({
    quiet: true,
    onUnhandledFrame: 'bypass',
    serviceWorker: { url: `${import.meta.env.BASE_URL}mockServiceWorker.js` },
  });
  return true;
}
