import type { Backend } from '../backend.ts';
import type { Db } from './tables.ts';
import type { Transaction } from './transaction.ts';

/** Gathers items until `run` takes them. It must answer each, in order, and not throw for the sake of one. */
function gather<Item, Answer>(
  maxItems: number,
  run: (backend: Backend, take: () => Item[]) => Promise<Answer[]>,
) {
  const gathering = new WeakMap<Backend, { items: Item[]; answers: Promise<Answer[]> }>();

  function open(backend: Backend) {
    const items: Item[] = [];
    function take() {
      if (gathering.get(backend)?.items === items) gathering.delete(backend);
      return items;
    }
    const answers = Promise.resolve()
      .then(() => run(backend, take))
      // It may have failed before it took them.
      .finally(take);
    gathering.set(backend, { items, answers });
    return { items, answers };
  }

  return async (backend: Backend, item: Item): Promise<Answer> => {
    const current = gathering.get(backend);
    const { items, answers } = current && current.items.length < maxItems ? current : open(backend);
    const position = items.push(item) - 1;
    return (await answers)[position] as Answer;
  };
}

/** Makes one job of the items that are waiting for the same commit, so that they share their statements too. */
export function batchedWrite<Item, Answer>(job: (tx: Transaction, items: Item[]) => Promise<Answer[]>) {
  return gather<Item, Answer>(64, (backend, take) => backend.write((tx) => job(tx, take())));
}

/**
 * Makes one query of the look-ups that are waiting for a connection, as when every agent reconnects at once.
 * It starts after the last of them was asked for, so no answer is older than its question.
 */
export function batchedLookUp<Row>(
  read: (db: Db, values: { keys: string[] }) => Promise<Row[]>,
  keyOf: (row: Row) => string,
) {
  return gather<string, Row | undefined>(1000, ({ db }, take) =>
    db.connection().execute(async (connection) => {
      const rows = new Map((await read(connection, { keys: take() })).map((row) => [keyOf(row), row]));
      return take().map((key) => rows.get(key));
    }),
  );
}
