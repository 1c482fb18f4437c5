import { createDefaultNetworkOptions } from 'msw/browser';
import { defineNetwork } from 'msw/experimental';
import { http } from 'msw/http';
import { apiPath } from './api-path.ts';
import { forward } from './backend.ts';

const handlers = [
  http.all(
    ({ request }) => apiPath(request.url) !== undefined,
    ({ request }) => forward(request, apiPath(request.url) ?? ''),
  ),
];

/** Has MSW send this page's API requests to the embedded backend. Rejects where it has no service worker. */
export async function intercept(): Promise<void> {
  const { serviceWorker } = navigator;
  // MSW would reload the page once more, under the reader's eyes.
  if ((await serviceWorker.getRegistration()) && !serviceWorker.controller)
    throw new Error('A hard reload has passed the service worker by.');
  const { sources } = createDefaultNetworkOptions(`${import.meta.env.BASE_URL}mockServiceWorker.js`);
  // Only the service worker: the other source, for sockets, has been running since the page opened.
  await defineNetwork({
    sources: sources.slice(0, 1),
    handlers,
    onUnhandledFrame: 'bypass',
    context: { quiet: true },
  }).enable();
}
