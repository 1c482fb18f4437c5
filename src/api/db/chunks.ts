import { chunksOf as split } from '#core/chunks.ts';

/** Few enough rows for one statement's parameters on either store. */
const ROWS_PER_STATEMENT = 200;

export function chunksOf<Row>(rows: readonly Row[], size = ROWS_PER_STATEMENT): Generator<Row[]> {
  return split(rows, size);
}
