// Builds the package's JavaScript and its types.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import manifest from '#package.json' with { type: 'json' };
import { run } from './run.ts';

run('vite', 'build', '--logLevel', 'warn', '--config', 'vite.lib.config.ts');

rmSync('dist/types', { recursive: true, force: true });
mkdirSync('dist/types');
run('tsc', '--project', 'tsconfig.types.json');
// The declarations mirror the source tree, so the same `#` imports lead to them from here.
writeFileSync('dist/types/package.json', JSON.stringify({ type: 'module', imports: manifest.imports }));
