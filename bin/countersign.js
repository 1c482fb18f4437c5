#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';
import { nodeIsNewEnough, nodeNeeded } from './node-version.js';

if (nodeIsNewEnough) {
  module.enableCompileCache();
  // A checkout runs its source, which is never out of date. The package has only the build.
  const source = new URL('../src/cli/main.ts', import.meta.url);
  await import(existsSync(source) ? source.href : '../dist/lib/cli.js');
} else {
  console.error(`${nodeNeeded} Get it from https://nodejs.org.`);
  // To an agent's hook, only this code means "do not run the tool".
  process.exitCode = 2;
}
