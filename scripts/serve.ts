import { run } from './run.ts';

run('vite', 'build', '--logLevel', 'warn', '--mode', 'console');
process.argv.splice(2, 0, 'serve');
await import('#cli/main.ts');
