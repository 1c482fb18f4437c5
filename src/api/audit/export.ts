import { isoTime } from '#core/time.ts';
import type { EventRow } from '../db/tables.ts';

const CSV_COLUMNS = [
  'action',
  'principal',
  'principal_name',
  'tool',
  'run_id',
  'approval_id',
  'data',
  'hash',
] as const;

/** Where a cell could begin, also for a spreadsheet that splits on `;` or tabs, ahead of a formula's sign. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\p{Zs}]*[=+\-@＝＋－＠])|^(?=[\t\r\n])/gu;

export function csvCell(value: string | null): string {
  return value ? `"${value.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"` : '';
}

export const FORMATS = {
  csv: {
    type: 'text/csv; charset=utf-8',
    // Without the mark, Excel reads UTF-8 as the local code page.
    start: `\uFEFFseq,at,${CSV_COLUMNS.join()}\r\n`,
    line: (row: EventRow) =>
      `${row.seq},${isoTime(row.at)},${CSV_COLUMNS.map((column) => csvCell(row[column])).join()}\r\n`,
  },
  jsonl: {
    type: 'application/jsonl',
    start: '',
    // `data` goes out as it is stored, which is the text that was hashed.
    line: ({ data, ...row }: EventRow) =>
      `${JSON.stringify({ ...row, at: isoTime(row.at) }).slice(0, -1)},"data":${data}}\n`,
  },
};

/** Reads the next batch only when the last has been taken, so memory stays flat. */
export function exportStream(
  batches: AsyncGenerator<EventRow[]>,
  { start, line }: (typeof FORMATS)[keyof typeof FORMATS],
  beforeBatch: () => Promise<void>,
): ReadableStream<Uint8Array> {
  const utf8 = new TextEncoder();
  return new ReadableStream({
    start: (controller) => controller.enqueue(utf8.encode(start)),
    async pull(controller) {
      for (;;) {
        await beforeBatch();
        const { done, value } = await batches.next();
        if (done) return controller.close();
        if (value.length > 0) return controller.enqueue(utf8.encode(value.map(line).join('')));
      }
    },
  });
}
