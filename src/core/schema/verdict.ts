import type { JsonObject } from '../json/value.ts';

export interface ArgumentError {
  /** A JSON Pointer into the arguments; empty for the arguments as a whole. */
  path: string;
  message: string;
}

/** `unchecked` means that the schema could not be used, so nothing is known of the arguments. */
export type Verdict =
  | { kind: 'valid' }
  | { kind: 'invalid'; errors: ArgumentError[] }
  | { kind: 'unchecked'; reason: string };

/** Never rejects, and answers within moments whatever the schema does. */
export type CheckArguments = (schema: JsonObject, args: JsonObject) => Promise<Verdict>;

/** More would not be read, and a large array can break its schema at every item. */
export const MAX_ERRORS = 50;
