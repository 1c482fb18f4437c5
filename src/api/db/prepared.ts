import { sql, type Compilable, type CompiledQuery, type Expression, type SqlBool } from 'kysely';
import { dialectOf } from './sqlite-dialect.ts';
import type { Db } from './tables.ts';

/** Stands for a value while a statement is compiled. */
class Slot {
  readonly name: string | symbol;
  /** `sole`: this compilation serves calls whose lists have one item each. `item`: binds that item. */
  readonly form: 'any' | 'sole' | 'item';

  constructor(name: string | symbol, form: Slot['form']) {
    this.name = name;
    this.form = form;
  }
}

function bindable(db: Db, value: unknown): unknown {
  return Array.isArray(value) && dialectOf(db) === 'sqlite' ? JSON.stringify(value) : value;
}

/**
 * A statement for a hot path, compiled once for each store: building SQL costs more than SQLite takes to
 * run it. `build` gets stand-ins for the values, which it may bind but not look at.
 */
export function prepared<Values extends object, Row>(build: (db: Db, values: Values) => Compilable<Row>) {
  const compiled = {
    any: new Map<string, CompiledQuery<Row>>(),
    sole: new Map<string, CompiledQuery<Row>>(),
  };

  function queryFor(db: Db, form: 'any' | 'sole'): CompiledQuery<Row> {
    let query = compiled[form].get(dialectOf(db));
    if (!query) {
      const slots = new Proxy({}, { get: (_, name) => new Slot(name, form) });
      compiled[form].set(dialectOf(db), (query = build(db, slots as Values).compile()));
    }
    return query;
  }

  return async (db: Db, values: Values): Promise<Row[]> => {
    const valueOf = (slot: unknown) => (slot instanceof Slot ? values[slot.name as keyof Values] : undefined);
    const general = queryFor(db, 'any');
    const isSole = general.parameters
      .map(valueOf)
      .every((value) => !Array.isArray(value) || value.length === 1);
    const query = isSole ? queryFor(db, 'sole') : general;
    const parameters = query.parameters.map((slot) => {
      if (!(slot instanceof Slot)) return slot;
      return slot.form === 'item' ? (valueOf(slot) as unknown[])[0] : bindable(db, valueOf(slot));
    });
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** `in`, with one parameter however many values there are, so that it can be `prepared` too. */
export function isAnyOf(db: Db, column: string, values: (string | number)[]): Expression<SqlBool> {
  // For a list SQLite builds a table, which costs more than the look-up of one row.
  if (values instanceof Slot && values.form === 'sole')
    return sql`${sql.ref(column)} = ${new Slot(values.name, 'item')}`;
  return dialectOf(db) === 'sqlite'
    ? sql`${sql.ref(column)} in (select value from json_each(${bindable(db, values)}))`
    : sql`${sql.ref(column)} = any(${values})`;
}
