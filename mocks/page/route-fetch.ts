import { apiPath } from './api-path.ts';
import { forward } from './backend.ts';

/** From the first answer: long enough for the first screen to be drawn. */
const HEAD_START_MS = 300;

/**
 * Loading MSW and installing its service worker takes as long as all the rest of a visit. So `fetch` hands
 * the first reads straight to the backend, and MSW takes over a moment later, or for the first write.
 * Where there can be no service worker, `fetch` goes on with the job.
 */
export function routeFetchToBackend(): void {
  const browserFetch = fetch;
  let loading: Promise<unknown> | undefined;
  let takenOver = false;

  const loadMsw = () =>
    (loading ??= import('./intercept.ts')
      .then(({ intercept }) => intercept())
      .then(
        () => (takenOver = true),
        () => {},
      ));

  window.fetch = async (input, init) => {
    const path = takenOver ? undefined : apiPath(input instanceof Request ? input.url : input);
    if (!path) return browserFetch(input, init);
    const request = new Request(input, init);
    if (request.method !== 'GET') await loadMsw();
    if (takenOver) return browserFetch(request);
    return forward(request, path).finally(() => setTimeout(loadMsw, HEAD_START_MS));
  };
}
