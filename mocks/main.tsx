// The demo's entry. It is small, so that the worker, MSW and the console all start loading at once.
import { backendReady } from './page/backend.ts';

const intercepting = import('./page/intercept.ts').then(({ intercept }) => intercept());
const ready = Promise.all([intercepting, backendReady]).then(() => {
  // Scripts and tests wait for this before they call the API.
  document.documentElement.dataset.backend = 'ready';
});

const { startConsole } = await import('#console/app/start.tsx');
startConsole({ ready });
