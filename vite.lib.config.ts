import { basename } from 'node:path';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Each entry of `exports` names its source and the file that is built from it. */
const exported = Object.values<string | Record<string, string>>(manifest.exports).flatMap((entry) =>
  typeof entry === 'object' && entry.default
    ? [[basename(entry.default, '.js'), entry['countersign-source']]]
    : [],
);

// The package's JavaScript: Node runs no TypeScript from node_modules. Dependencies stay outside.
export default defineConfig({
  publicDir: false,
  ssr: { external: true },
  build: {
    ssr: true,
    target: 'node22',
    outDir: 'dist/lib',
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        'schema-worker': 'src/server/schema-worker.ts',
        ...Object.fromEntries(exported),
      },
      // One flat folder, so that every chunk finds the worker beside it.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
