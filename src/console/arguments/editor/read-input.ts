import { parseJson } from '#core/json/parse.ts';
import { exactNumber, isObject, type JsonNumber, type JsonObject } from '#core/json/value.ts';
import { commonEnds } from '../changes.ts';

type Read<Value> = { value: Value } | { problem: string };

/** Takes only what can mean one thing. `1,5` is one and a half to some, and `1.000` a thousand. */
export function readNumber(typed: string, whole: boolean): Read<JsonNumber> {
  const text = typed.trim();
  if (text === '') return { problem: 'Enter a number' };
  if (whole ? /^-?(0|[1-9]\d*)$/.test(text) : /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(text)) {
    return { value: exactNumber(text) };
  }
  if (/^-?0\d+$/.test(text)) return { problem: 'Write the number without leading zeros' };
  if (whole) return { problem: 'Write a whole number in digits only, like 1500' };
  return { problem: 'Write digits only, with a point for decimals, like 1500.25' };
}

export function readArguments(text: string): Read<JsonObject> {
  try {
    const value = parseJson(text.trim());
    return isObject(value) ? { value } : { problem: 'The arguments must be a JSON object' };
  } catch (error) {
    return { problem: `This is not valid JSON. ${(error as Error).message}` };
  }
}

/** A textarea turns every line end into a line feed. */
export function asShown(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Applies what was typed in a textarea to the true text, so that its line ends stay as they are. */
export function readText(text: string, typed: string): string {
  if (!text.includes('\r')) return typed;
  const shown = asShown(text);
  const [start, end] = commonEnds(shown, typed);
  const trueOffset = (offset: number) => {
    let at = 0;
    while (offset-- > 0) at += text.startsWith('\r\n', at) ? 2 : 1;
    return at;
  };
  const lineEnd = text.includes('\r\n') && !/(?<!\r)\n/.test(text) ? '\r\n' : '\n';
  const inserted = typed.slice(start, typed.length - end).replaceAll('\n', lineEnd);
  const head = text.slice(0, trueOffset(start));
  const rest = inserted + text.slice(trueOffset(shown.length - end));
  // A lone CR and a line feed that come to touch would count as one line end instead of two.
  return head + (head.endsWith('\r') && rest.startsWith('\n') ? '\r' : '') + rest;
}
