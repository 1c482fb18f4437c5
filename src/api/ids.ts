import { customAlphabet } from 'nanoid';

const randomPart = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 16);

/** The time comes first so that new rows land together in an index. */
export function newId(prefix: string): string {
  return `${prefix}_${Date.now().toString(36)}${randomPart()}`;
}
