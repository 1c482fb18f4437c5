import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { msw } from 'msw/vite';
import { defineConfig, type Plugin, type Rolldown } from 'vite';
import { precompress } from './scripts/precompress.ts';

/** Makes the page the demo: the same console, started by the embedded backend's entry. */
const demoPage: Plugin = {
  name: 'demo-page',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) => html.replace('/src/console/main.tsx', '/mocks/main.tsx'),
  },
  // Static hosts such as GitHub Pages answer a deep link with this file.
  writeBundle: ({ dir }) => copyFile(`${dir}/index.html`, `${dir}/404.html`),
  // Their names change with their content, so a return visit need not ask about each one.
  configurePreviewServer({ middlewares, config }) {
    middlewares.use(`${config.base}assets`, ({ url = '' }, response, next) => {
      if (existsSync(join(config.build.outDir, 'assets', url)))
        response.setHeader('Cache-Control', 'max-age=31536000, immutable');
      next();
    });
  },
};

/** Left alone, all that the first screen shares with a later one becomes a file of its own: dozens of requests. */
const FIRST_SCREEN: Rolldown.CodeSplittingGroup[] = [
  { name: 'entry', tags: ['$initial'] },
  { name: 'console', test: /mocks[\\/]page[\\/]console\.tsx$/ },
];

// `--mode console` builds the console that the server delivers, with none of mocks/ in it.
export default defineConfig(({ mode }) => {
  const served = mode === 'console';
  return {
    plugins: [react(), tailwindcss(), served ? precompress : [demoPage, msw({ mode: 'worker-only' })]],
    worker: { format: 'es' },
    build: {
      target: 'esnext',
      outDir: served ? 'dist/console' : 'dist/demo',
      manifest: served,
      // The page's CSP takes no font from a data URL.
      assetsInlineLimit: 0,
      rolldownOptions: { output: { codeSplitting: { groups: FIRST_SCREEN } } },
    },
    optimizeDeps: {
      // A dependency that is found late, in a worker, makes the dev server reload the page.
      entries: ['mocks/main.tsx', 'mocks/worker/main.ts', 'src/console/arguments/schema-worker.ts'],
      // It finds its .wasm file beside its own module.
      exclude: ['@sqlite.org/sqlite-wasm'],
    },
  };
});
