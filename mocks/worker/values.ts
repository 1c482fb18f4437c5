import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';

const [INTEGER, FLOAT, NULL] = [1, 2, 5];
const COPY_NOW = -1;
const SCRATCH_BYTES = 64 * 1024;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The part of SQLite's C interface that moves values. Statements and text are addresses. */
interface Exports {
  sqlite3_bind_null(statement: number, index: number): number;
  sqlite3_bind_int64(statement: number, index: number, value: bigint): number;
  sqlite3_bind_double(statement: number, index: number, value: number): number;
  sqlite3_bind_text(statement: number, index: number, text: number, bytes: number, mode: number): number;
  sqlite3_column_type(statement: number, index: number): number;
  sqlite3_column_double(statement: number, index: number): number;
  sqlite3_column_text(statement: number, index: number): number;
  sqlite3_column_bytes(statement: number, index: number): number;
}

/**
 * Moves text, numbers and nulls in and out of statements. The library's own `bind` and `get` allocate and
 * check so much for each value that they take longer than the queries do.
 */
export function valuesOf({ wasm }: Sqlite3Static) {
  const c = wasm.exports as Exports;
  const scratch = wasm.alloc(SCRATCH_BYTES);

  function bindText(statement: number, index: number, text: string): number {
    // A UTF-16 unit takes at most three bytes.
    const room = text.length * 3;
    const at = room <= SCRATCH_BYTES ? scratch : wasm.alloc(room);
    const { written } = encoder.encodeInto(text, wasm.heap8u().subarray(at, at + room));
    const code = c.sqlite3_bind_text(statement, index, at, written, COPY_NOW);
    if (at !== scratch) wasm.dealloc(at);
    return code;
  }

  return {
    /** Returns SQLite's result code. */
    bind(statement: number, index: number, value: unknown): number {
      if (typeof value === 'string') return bindText(statement, index, value);
      if (value === null) return c.sqlite3_bind_null(statement, index);
      if (typeof value !== 'number') throw new TypeError(`A ${typeof value} cannot be stored.`);
      return Number.isSafeInteger(value)
        ? c.sqlite3_bind_int64(statement, index, BigInt(value))
        : c.sqlite3_bind_double(statement, index, value);
    },

    read(statement: number, index: number): string | number | null {
      const type = c.sqlite3_column_type(statement, index);
      if (type === NULL) return null;
      if (type === INTEGER || type === FLOAT) return c.sqlite3_column_double(statement, index);
      const at = c.sqlite3_column_text(statement, index);
      const end = at + c.sqlite3_column_bytes(statement, index);
      return decoder.decode(wasm.heap8u().subarray(at, end));
    },
  };
}

export type Values = ReturnType<typeof valuesOf>;
