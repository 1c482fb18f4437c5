import { diffArrays, diffLines, diffWordsWithSpace } from 'diff';
import type { Path } from '#core/json/pointer.ts';
import { canonicalJson, isObject, own, sameJson, type Json } from '#core/json/value.ts';

/** `undefined` is a value that is not there. A removed item has the index that it had. */
export interface Change {
  path: Path;
  before: Json | undefined;
  after: Json | undefined;
}

// Past these, a comparison gives up and reports more as changed than need be.
const EFFORT = { maxEditLength: 400, timeout: 40 };

export function changesBetween(before: Json | undefined, after: Json | undefined, path: Path = []): Change[] {
  if (sameJson(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) return itemChanges(before, after, path);
  if (!isObject(before) || !isObject(after)) return [{ path, before, after }];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => changesBetween(own(before, key), own(after, key), [...path, key]));
}

/** Aligns the items first, so that removing one does not read as a change to all that follow. */
function itemChanges(before: Json[], after: Json[], path: Path): Change[] {
  const aligned =
    before.length === after.length
      ? undefined
      : diffArrays(before.map(canonicalJson), after.map(canonicalJson), EFFORT);
  const changes: Change[][] = [];
  let [from, to, removed, added] = [0, 0, aligned ? 0 : before.length, aligned ? 0 : after.length];
  for (const run of [...(aligned ?? []), { count: 0, added: false, removed: false }]) {
    if (run.removed) removed += run.count;
    else if (run.added) added += run.count;
    else {
      for (let at = 0; at < Math.max(removed, added); at++) {
        const [was, now] = [
          at < removed ? before[from + at] : undefined,
          at < added ? after[to + at] : undefined,
        ];
        changes.push(changesBetween(was, now, [...path, (at < added ? to : from) + at]));
      }
      [from, to, removed, added] = [from + removed + run.count, to + added + run.count, 0, 0];
    }
  }
  return changes.flat();
}

export interface Run {
  value: string;
  added?: boolean;
  removed?: boolean;
}

/** How many characters the two texts share at their start, and then at their end. */
export function commonEnds(a: string, b: string): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  while (end < most - start && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)) end++;
  return [start, end];
}

const WORD = 40;
const WORD_DIFF_LIMIT = 50_000;

export function wordChanges(before: string, after: string): Run[] {
  let [start, end] = commonEnds(before, after);
  // Widens the changed part to whole words, and never stops inside a character.
  const widen = (char: string, taken: number) =>
    (taken < WORD ? /\S/ : /[\uD800-\uDFFF]/).test(char) && taken < WORD * 2;
  for (let taken = 0; start > 0 && widen(before.charAt(start - 1), taken); taken++) start--;
  for (let taken = 0; end > 0 && widen(before.charAt(before.length - end), taken); taken++) end--;
  const [was, now] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const middle: Run[] = (was.length + now.length < WORD_DIFF_LIMIT
    ? diffWordsWithSpace(was, now, EFFORT)
    : undefined) ??
    diffLines(was, now, EFFORT) ?? [
      { value: was, removed: true },
      { value: now, added: true },
    ];
  const runs = [{ value: before.slice(0, start) }, ...middle, { value: before.slice(before.length - end) }];
  return joinPhrases(runs.filter((run) => run.value));
}

/** Changed words with only a space between them read better as one changed phrase. */
function joinPhrases(runs: Run[]): Run[] {
  const joined: Run[] = [];
  let [was, now] = ['', ''];
  const changed = (run: Run | undefined) => run?.added || run?.removed;
  for (const [at, run] of [...runs, { value: '' }].entries()) {
    if (changed(run) || (run.value === ' ' && was && now && changed(runs[at + 1]))) {
      if (!run.added) was += run.value;
      if (!run.removed) now += run.value;
    } else {
      const space = was.endsWith(' ') && now.endsWith(' ') ? ' ' : '';
      const phrase = (text: string) => text.slice(0, text.length - space.length);
      joined.push(
        { value: phrase(was), removed: true },
        { value: phrase(now), added: true },
        { value: space + run.value },
      );
      [was, now] = ['', ''];
    }
  }
  return joined.filter((run) => run.value);
}
