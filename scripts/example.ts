import { readdirSync } from 'node:fs';

const folder = new URL('../examples/', import.meta.url);
const names = readdirSync(folder).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);
const name = process.argv[2]?.toLowerCase() ?? '';

if (names.includes(name)) {
  await import(new URL(`${name}.ts`, folder).href);
} else {
  console.error(`Name an example: npm run example <${names.join(' | ')}>`);
  process.exitCode = 1;
}
