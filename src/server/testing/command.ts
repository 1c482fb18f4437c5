import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startNode } from '#sdk/testing/cli.ts';
import { CLI } from './server.ts';

/** Removed when the test ends. */
export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs `countersign` to its end. */
export function countersign(args: string[], { input = '', env = {}, command = [CLI] } = {}) {
  return startNode([...command, ...args], { DATABASE_URL: '', NODE_NO_WARNINGS: '1', ...env }, input);
}
