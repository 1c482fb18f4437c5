// Builds all that the package ships, into dist/.
import { run } from './run.ts';

run('vite', 'build', '--logLevel', 'warn');
run('vite', 'build', '--logLevel', 'warn', '--mode', 'console');
await import('./build-lib.ts');
