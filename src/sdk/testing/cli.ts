import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** The installed command's own entry, which caches what it compiles. */
export const BIN = fileURLToPath(new URL('../../../bin/countersign.js', import.meta.url));

/** Runs Node. Without `input`, its stdin stays open. */
export function startNode(args: string[], env: object, input?: string) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  child.stdin.on('error', () => {});
  if (input !== undefined) child.stdin.end(input);
  const done = once(child, 'close').then(([code]) => ({ code: code as number, ...output }));
  return Object.assign(done, { child, output });
}

export const countersign = (args: string[], env: object, input?: string) =>
  startNode([BIN, ...args], env, input);
