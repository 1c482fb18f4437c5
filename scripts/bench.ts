import { ensureChromium } from './ensure-chromium.ts';
import { run } from './run.ts';

ensureChromium();
run('vite', 'build', '--logLevel', 'warn');
run('vite', 'build', '--logLevel', 'warn', '--mode', 'console');
run('node', 'bench/run.ts', ...process.argv.slice(2));
