const INVISIBLE =
  // The joiner and the selector inside an emoji are seen, in the shape that they give it.
  String.raw`(?!(?<=\p{ExtPict})\uFE0F|(?<=[\p{ExtPict}\p{EMod}]\uFE0F?)\u200D\p{ExtPict}| )` +
  String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC]`;

let anyInvisible: RegExp | undefined;

/** The full pattern takes milliseconds to compile, and ASCII text can do without it. */
function invisibleIn(text: string): RegExp {
  return /[\u0080-\uFFFF]/.test(text) ? (anyInvisible ??= new RegExp(INVISIBLE, 'gu')) : /[^ -~]/g;
}

const MARKS: Record<string, string> = { '\0': 'NUL', '\t': 'TAB', '\n': 'LF', '\r': 'CR', '\u001B': 'ESC' };

const NAMES: Record<string, string> = {
  '\0': 'null character',
  '\b': 'backspace',
  '\t': 'tab',
  '\n': 'line feed',
  '\r': 'carriage return',
  '\u001B': 'escape',
  '\u00A0': 'no-break space',
  '\u00AD': 'soft hyphen',
  '\u200B': 'zero-width space',
  '\u200C': 'zero-width non-joiner',
  '\u200D': 'zero-width joiner',
  '\u200E': 'left-to-right mark',
  '\u200F': 'right-to-left mark',
  '\u202D': 'left-to-right override',
  '\u202E': 'right-to-left override',
  '\uFEFF': 'byte order mark',
};

function codeOf(char: string): string {
  return `U+${(char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** What stands in for an invisible character: `CR` or `U+202E`. */
export function markOf(char: string): string {
  return MARKS[char] ?? codeOf(char);
}

export function describeInvisible(char: string): string {
  return `${codeOf(char)} ${NAMES[char] ?? 'invisible character'}`;
}

/** Plain runs at the even indexes, and one invisible or direction-changing character at each odd one. */
export function splitInvisible(text: string): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const { 0: char, index } of text.matchAll(invisibleIn(text))) {
    parts.push(text.slice(from, index), char);
    from = index + char.length;
  }
  parts.push(text.slice(from));
  return parts;
}

/** One line of plain text that is safe to print anywhere, a terminal included. */
export function revealInvisible(text: string): string {
  return text.replace(invisibleIn(text), (char) => (char === '\n' ? '↵' : `‹${markOf(char)}›`));
}

/** Respells invisible characters in `JSON.stringify` output as escapes, which mean the same. */
export function escapeInvisible(json: string): string {
  return json.replace(invisibleIn(json), (char) =>
    char === '\n'
      ? char
      : char.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

/** The first `length` UTF-16 units, or one fewer where that would split a character. */
export function headOf(text: string, length: number): string {
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}

/** `revealInvisible`, cut to about `length` characters. */
export function oneLine(text: string, length: number): string {
  return revealInvisible(headOf(text, length)) + (text.length > length ? '…' : '');
}
