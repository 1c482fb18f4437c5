import type { Backend } from '../backend.ts';
import type { Transaction } from './transaction.ts';

/** So that one batch never holds the lock for long. */
const MAX_ITEMS = 64;

/**
 * Makes one job of the items that are waiting for the same commit, so that they share their statements too.
 * `job` answers each item, in order, and must not throw for the sake of a single one.
 */
export function batched<Item, Answer>(job: (tx: Transaction, items: Item[]) => Promise<Answer[]>) {
  const gathering = new WeakMap<Backend, { items: Item[]; answers: Promise<Answer[]> }>();

  function open(backend: Backend) {
    const items: Item[] = [];
    const close = () => gathering.get(backend)?.items === items && gathering.delete(backend);
    const answers = Promise.resolve()
      .then(() => backend.write((tx) => (close(), job(tx, items))))
      // Where the transaction could not even begin.
      .finally(close);
    gathering.set(backend, { items, answers });
    return { items, answers };
  }

  return async (backend: Backend, item: Item): Promise<Answer> => {
    const current = gathering.get(backend);
    const { items, answers } = current && current.items.length < MAX_ITEMS ? current : open(backend);
    const position = items.push(item) - 1;
    return (await answers)[position] as Answer;
  };
}
