// Builds the package's JavaScript and its types.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import manifest from '#package.json' with { type: 'json' };
import { run } from './run.ts';

run('vite', 'build', '--logLevel', 'warn', '--config', 'vite.lib.config.ts');

rmSync('dist/types', { recursive: true, force: true });
mkdirSync('dist/types');
run('tsc', '--project', 'tsconfig.types.json');
// The declarations keep their `#` imports, and mirror the source tree. This leads those imports to them.
const imports = Object.entries(manifest.imports).flatMap(([name, target]) =>
  name.endsWith('*') && typeof target === 'string' ? [[`${name}.ts`, `${target}.d.ts`]] : [],
);
writeFileSync(
  'dist/types/package.json',
  JSON.stringify({ type: 'module', imports: Object.fromEntries(imports) }),
);
