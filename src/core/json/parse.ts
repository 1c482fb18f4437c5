import { LIMITS } from '../limits.ts';
import { exactNumber, type Json } from './value.ts';

/** Room for a value of the greatest allowed depth inside a request or a response. */
const DOCUMENT_NESTING = LIMITS.nesting + 16;

export class JsonTooDeep extends SyntaxError {}

/**
 * `JSON.parse` that keeps every number's spelling. Throws a `SyntaxError` for a duplicate key too,
 * since parsers disagree on which of the two counts.
 */
export function parseJson(text: string): Json {
  // A reviver is several times slower, and most documents need none.
  if (!scan(text).hasRespelledNumber) return JSON.parse(text) as Json;
  return JSON.parse(text, (_key, value: Json, { source }) =>
    typeof value === 'number' && source ? exactNumber(source) : value,
  ) as Json;
}

/** Matches wherever compact JSON has a number that might be spelt otherwise once it has been read. */
const DELICATE_NUMBER = /(?:^|[:,[])(?:-0|-?\d{16,}|-?\d+[.eE][\d.eE+-]*)(?:[,\]}]|$)/;

/** `parseJson` without its checks, for text that `JSON.stringify` wrote. */
export function parseStored(text: string): Json {
  return DELICATE_NUMBER.test(text) ? parseJson(text) : (JSON.parse(text) as Json);
}

const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Finds what `JSON.parse` would pass over in silence, and leaves bad syntax for it to report. */
function scan(text: string): { hasRespelledNumber: boolean } {
  const openKeys: (Set<string> | null)[] = [];
  let hasRespelledNumber = false;
  let stringStart = 0;
  let stringEnd = 0;

  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '"') {
      stringStart = at;
      at = stringEnd = closingQuote(text, at);
    } else if (char === ':') {
      addKey(openKeys.at(-1), text.slice(stringStart + 1, stringEnd));
      stringStart = stringEnd;
    } else if (char === '{' || char === '[') {
      if (openKeys.push(char === '{' ? new Set() : null) > DOCUMENT_NESTING) {
        throw new JsonTooDeep(`Nested deeper than the limit of ${LIMITS.nesting} levels`);
      }
    } else if (char === '}' || char === ']') {
      openKeys.pop();
    } else if (!hasRespelledNumber && (char === '-' || (char >= '0' && char <= '9'))) {
      NUMBER.lastIndex = at;
      const spelling = NUMBER.exec(text)?.[0] ?? char;
      hasRespelledNumber = String(Number(spelling)) !== spelling;
      at += spelling.length - 1;
    }
  }
  return { hasRespelledNumber };
}

function addKey(keys: Set<string> | null | undefined, spelling: string): void {
  const key = spelling.includes('\\') ? (JSON.parse(`"${spelling}"`) as string) : spelling;
  if (keys?.has(key)) throw new SyntaxError(`The key ${JSON.stringify(key.slice(0, 80))} appears twice`);
  keys?.add(key);
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charAt(at - backslashes - 1) === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
