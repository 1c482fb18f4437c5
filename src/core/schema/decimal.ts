import { spellingOf, type JsonNumber } from '../json/value.ts';

/** `sign × digits × 10^exponent`, with no zero at either end of `digits`. */
interface Decimal {
  sign: number;
  digits: string;
  exponent: number;
}

function decimalOf(value: JsonNumber): Decimal {
  const [mantissa = '', power = '0'] = spellingOf(value).split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const all = (whole + fraction).replace(/^-?0*/, '');
  let end = all.length;
  while (all[end - 1] === '0') end--;
  if (end === 0) return { sign: 0, digits: '', exponent: 0 };
  const exponent = Number(power) - fraction.length + all.length - end;
  return { sign: whole.startsWith('-') ? -1 : 1, digits: all.slice(0, end), exponent };
}

/** Negative, zero or positive, as `a` is below, equal to or above `b`. */
export function compareNumbers(a: JsonNumber, b: JsonNumber): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const [x, y] = [decimalOf(a), decimalOf(b)];
  if (x.sign !== y.sign) return x.sign - y.sign;
  const magnitude = x.digits.length + x.exponent - (y.digits.length + y.exponent);
  return x.sign * (magnitude || Number(x.digits > y.digits) - Number(x.digits < y.digits));
}

export function isWhole(value: JsonNumber): boolean {
  return decimalOf(value).exponent >= 0;
}

export function isMultipleOf(value: JsonNumber, step: JsonNumber): boolean {
  const [x, y] = [decimalOf(value), decimalOf(step)];
  if (x.sign === 0) return true;
  if (y.sign === 0 || !(x.exponent >= y.exponent)) return false;
  // Further zeros could only supply more twos and fives than the step has.
  const zeros = Math.min(x.exponent - y.exponent, y.digits.length * 4);
  return BigInt(x.digits + '0'.repeat(zeros)) % BigInt(y.digits) === 0n;
}

/** One spelling for all those of the same number: `1`, `1.0` and `10e-1`. */
export function normalSpelling(value: JsonNumber): string {
  const { sign, digits, exponent } = decimalOf(value);
  return `${sign < 0 ? '-' : ''}${digits || 0}e${exponent}`;
}
