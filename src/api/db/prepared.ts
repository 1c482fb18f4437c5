import { sql, type Compilable, type CompiledQuery, type Expression, type SqlBool } from 'kysely';
import { dialectOf } from './sqlite-dialect.ts';
import type { Db } from './tables.ts';

class Slot {
  readonly name: string | symbol;

  constructor(name: string | symbol) {
    this.name = name;
  }
}

const SLOTS = new Proxy({}, { get: (_, name) => new Slot(name) });

function bindable(db: Db, value: unknown): unknown {
  return Array.isArray(value) && dialectOf(db) === 'sqlite' ? JSON.stringify(value) : value;
}

/**
 * A statement for a hot path, compiled once for each store: building SQL costs more than SQLite takes to
 * run it. `build` gets stand-ins for the values, which it may bind but not look at.
 */
export function prepared<Values extends object, Row>(build: (db: Db, values: Values) => Compilable<Row>) {
  const byDialect = new Map<string, CompiledQuery<Row>>();
  return async (db: Db, values: Values): Promise<Row[]> => {
    let query = byDialect.get(dialectOf(db));
    if (!query) byDialect.set(dialectOf(db), (query = build(db, SLOTS as Values).compile()));
    const parameters = query.parameters.map((value) =>
      value instanceof Slot ? bindable(db, values[value.name as keyof Values]) : value,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** `in`, with one parameter however many values there are, so that it can be `prepared` too. */
export function isAnyOf(db: Db, column: string, values: (string | number)[]): Expression<SqlBool> {
  return dialectOf(db) === 'sqlite'
    ? sql`${sql.ref(column)} in (select value from json_each(${bindable(db, values)}))`
    : sql`${sql.ref(column)} = any(${values})`;
}
