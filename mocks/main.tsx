// The demo's entry. It is small, so that the worker and the console start loading at once.
import { backendReady } from './page/backend.ts';
import { routeFetchToBackend } from './page/route-fetch.ts';

routeFetchToBackend();
// Scripts and tests wait for this before they call the API.
void Promise.all([backendReady, import('./page/route-sockets.ts')]).then(() => {
  document.documentElement.dataset.backend = 'ready';
});

void import('./page/console.tsx').then(({ startDemoConsole }) => startDemoConsole(backendReady));
