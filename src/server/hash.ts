import { hash } from 'node:crypto';

/** What `#core/hash.ts` is on Node, by `imports` in package.json: the same digest, several times as fast. */
export function sha256Hex(text: string): string {
  return hash('sha256', text);
}
