import { setFlagsFromString } from 'node:v8';

/**
 * Waiting requests outlive many collections. On a large machine V8 answers that with a young generation of 128 MB
 * and an old one four times the size of what is alive. Limits can be set only before Node starts; growth can be slowed.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=40');
}
