import { apiPath } from './api-path.ts';
import { backendReady, forward } from './backend.ts';

/** Long enough for the first screen to be drawn. */
const HEAD_START_MS = 300;

/**
 * Loading MSW and installing its service worker takes as long as all the rest of a visit. So the first reads
 * go straight to the backend, and MSW takes over a moment later, or for the first write.
 */
export function interceptAfterHeadStart(): void {
  const browserFetch = fetch;
  let loading: Promise<void> | undefined;
  let takenOver = false;

  const takeOver = () =>
    (loading ??= import('./intercept.ts').then(async ({ intercept }) => {
      await intercept();
      takenOver = true;
    }));

  window.fetch = async (input, init) => {
    const path = takenOver ? undefined : apiPath(input instanceof Request ? input.url : input);
    if (!path) return browserFetch(input, init);
    const request = new Request(input, init);
    if (request.method === 'GET') return forward(request, path);
    await takeOver();
    return fetch(request);
  };
  void backendReady.then(() => setTimeout(takeOver, HEAD_START_MS));
}
