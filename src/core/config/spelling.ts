import leven from 'leven';

const LONGEST_KEY = 64;

/** Letter case and separators do not count, so `hitlConfig` and `hitl-config` are at no distance. */
export function squeeze(key: string): string {
  return key
    .slice(0, LONGEST_KEY)
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
}

function distance(a: string, b: string): number {
  return leven(squeeze(a), squeeze(b));
}

export function nearest(key: string, valid: readonly string[]): string {
  return valid.reduce((best, next) => (distance(key, next) < distance(key, best) ? next : best));
}

/** A slip or two of the keyboard away. A short word is allowed one, or its letters out of order. */
export function isNearMiss(key: string, valid: string): boolean {
  const letters = (word: string) => squeeze(word).split('').sort().join('');
  if (Math.abs(squeeze(key).length - squeeze(valid).length) > 3) return false;
  return distance(key, valid) <= 1 + Math.floor(valid.length / 8) || letters(key) === letters(valid);
}
