import { customAlphabet } from 'nanoid';

const randomPart = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 14);

let lastMicroseconds = 0;

/** Ids sort in the order they were made, so lists keep that order and new rows land together in an index. */
export function newId(prefix: string): string {
  lastMicroseconds = Math.max(lastMicroseconds + 1, Date.now() * 1000);
  return `${prefix}_${lastMicroseconds.toString(36)}${randomPart()}`;
}
