import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from './tables.ts';

class Slot {
  readonly name: string | symbol;

  constructor(name: string | symbol) {
    this.name = name;
  }
}

const SLOTS = new Proxy({}, { get: (_, name) => new Slot(name) });

/**
 * A statement for a hot path, compiled once for each store: building SQL costs more than SQLite takes to
 * run it. `build` gets stand-ins for the values, which it may bind but not look at.
 */
export function prepared<Values extends object, Row>(build: (db: Db, values: Values) => Compilable<Row>) {
  const byStore = new WeakMap<object, CompiledQuery<Row>>();
  return async (db: Db, values: Values): Promise<Row[]> => {
    const { adapter } = db.getExecutor();
    let query = byStore.get(adapter);
    if (!query) byStore.set(adapter, (query = build(db, SLOTS as Values).compile()));
    const parameters = query.parameters.map((value) =>
      value instanceof Slot ? values[value.name as keyof Values] : value,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
