/** Few enough rows for one statement's parameters on either store. */
const ROWS_PER_STATEMENT = 200;

export function* chunksOf<Row>(rows: readonly Row[], size = ROWS_PER_STATEMENT): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}
