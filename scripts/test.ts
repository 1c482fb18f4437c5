import { ensureChromium } from './ensure-chromium.ts';
import { run } from './run.ts';

run('oxlint', '--type-aware');
run('oxfmt', '--check');
run('tsc');
ensureChromium();
run('vitest', 'run');
run('playwright', 'test', ...process.argv.slice(2));
