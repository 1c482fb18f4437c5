import { chunksOf } from '#core/chunks.ts';

/** Splits rows into few enough for one statement's parameters on either store. */
export function perStatement<Row>(rows: readonly Row[]): Generator<Row[]> {
  return chunksOf(rows, 200);
}
