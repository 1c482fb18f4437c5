import { isNumber, kindOf, spellingOf, type Json } from '#core/json/value.ts';
import { formatNumber } from '#core/text/counted.ts';
import { splitInvisible } from '#core/text/invisible.ts';

/** One argument across a group. `undefined` is a request that does not send it. */
type Column = (Json | undefined)[];
/** Why each odd value is odd, by its row. */
export type Oddities = Map<number, string>;

/** With fewer, nothing is usual. */
const MIN_ROWS = 4;
/** A value that no more than this share has, where most agree on another, is rare. */
const RARE_SHARE = 0.1;
const USUAL_SHARE = 0.6;
/** A number is far out at this many times the median, if that is also well beyond the bulk of the others. */
const TIMES_MEDIAN = 5;
const TIMES_UPPER_QUARTILE = 3;

export function findOddities(column: Column): Oddities {
  if (column.length < MIN_ROWS) return new Map();
  // Of two reasons for one row, the later stands.
  return new Map([
    ...rare(
      column,
      (value) => JSON.stringify(value),
      () => 'differs from most',
    ),
    ...farOut(
      column.map((value) => (typeof value === 'string' && !amountOf(value) ? value.length : undefined)),
      'the usual length',
    ),
    ...farOut(
      column.map((value) => (Array.isArray(value) ? value.length : undefined)),
      'the usual number of items',
    ),
    ...rare(column, hasInvisible, (has) => (has === 'true' ? 'has invisible characters' : undefined)),
    ...rare(column, domainsOf, (domains, usual) =>
      domains && usual ? `goes to ${domains}, not ${usual}` : undefined,
    ),
    ...rare(column, signOf, (sign, usual) => (sign && usual ? `is ${sign}` : undefined)),
    ...farOut(column.map(amountOf), 'the median'),
    ...rare(column, (value) => (value === undefined ? 'not sent' : kindOf(value)), describeKind),
  ]);
}

function describeKind(kind: string, usual: string): string {
  return usual === 'not sent' ? 'not sent by most' : `${kind}, where most are ${usual}`;
}

function rare(
  column: Column,
  traitOf: (value: Json | undefined) => string | undefined,
  describe: (trait: string, usual: string) => string | undefined,
): [number, string][] {
  const byTrait = [...Map.groupBy(column.keys(), (row) => traitOf(column[row]) ?? '')];
  const usual = byTrait.find(([, rows]) => rows.length >= column.length * USUAL_SHARE);
  if (!usual) return [];
  return byTrait
    .filter(([, rows]) => rows.length <= Math.max(1, column.length * RARE_SHARE))
    .flatMap(([trait, rows]) => {
      const reason = describe(trait, usual[0]);
      return reason ? rows.map((row): [number, string] => [row, reason]) : [];
    });
}

function farOut(sizes: (number | undefined)[], usual: string): [number, string][] {
  const sorted = sizes.flatMap((size) => (size === undefined ? [] : Math.abs(size))).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor((sorted.length - 1) * share)] ?? 0;
  const median = at(0.5);
  if (sorted.length < MIN_ROWS || median === 0) return [];
  const limit = Math.max(median * TIMES_MEDIAN, at(0.75) * TIMES_UPPER_QUARTILE);
  return sizes.flatMap((size = 0, row): [number, string][] =>
    Math.abs(size) >= limit ? [[row, `${formatNumber(Math.round(Math.abs(size) / median))}× ${usual}`]] : [],
  );
}

/** Money often travels as text. */
function amountOf(value: Json | undefined): number | undefined {
  if (isNumber(value)) return Number(spellingOf(value));
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

function signOf(value: Json | undefined): string | undefined {
  const amount = amountOf(value);
  return amount === undefined ? undefined : amount < 0 ? 'negative' : 'not negative';
}

function textsOf(value: Json | undefined): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === 'string');
}

function hasInvisible(value: Json | undefined): string {
  return String(textsOf(value).some((text) => splitInvisible(text.replace(/[\r\n\t]/g, '')).length > 1));
}

/** The hosts of the email addresses and links in a value. */
function domainsOf(value: Json | undefined): string {
  const domains = textsOf(value).flatMap((text) => [
    ...(text.match(/\bhttps?:\/\/[^\s"'<>]+/gi) ?? []).map((link) => URL.parse(link)?.hostname ?? link),
    ...(text.match(/(?<=\S@)[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/gu) ?? []),
  ]);
  return [...new Set(domains.map((domain) => domain.toLowerCase()))].sort().join(', ');
}
