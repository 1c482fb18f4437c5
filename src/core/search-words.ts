import { leavesOf } from './json/pointer.ts';
import { isNumber, spellingOf, type Json } from './json/value.ts';

const MAX_WORDS = 5000;
const MAX_WORD_LENGTH = 48;

// Scripts written without spaces are split by character, so that any part of a phrase is found.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+/gv;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;

/** Both stores index these words and no others, so a search gives the same answer on each. */
export function* wordsOf(text: string): Generator<string> {
  const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  for (const [word] of folded.matchAll(WORD)) yield word.slice(0, MAX_WORD_LENGTH).toWellFormed();
}

/** The words that find an approval: those of its `names`, also split at camel humps, and of its `values`. */
export function searchWords(names: string[], values: Json): string[] {
  const words = new Set(names.flatMap((name) => [...wordsOf(`${name} ${name.replace(CAMEL_HUMP, ' ')}`)]));
  for (const [, leaf] of leavesOf(values)) {
    const text = isNumber(leaf) ? spellingOf(leaf) : typeof leaf === 'string' ? leaf : '';
    for (const word of wordsOf(text)) {
      if (words.add(word).size >= MAX_WORDS) return [...words];
    }
  }
  return [...words];
}
