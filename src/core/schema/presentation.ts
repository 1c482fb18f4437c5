import type { Path } from '../json/pointer.ts';
import { isObject, type Json, type JsonObject } from '../json/value.ts';
import { Applies, declarationsOf, expand, tupleOf, type Budget, type Subschema } from './subschemas.ts';

/** One pass over a schema. Members with the same declarations share one `Presentation`. */
interface Reading extends Budget {
  root: JsonObject;
  ids: Map<JsonObject, number>;
  known: Map<string, Presentation>;
}

/**
 * What a schema says about one place in the arguments, whatever value is there. Where that is in doubt,
 * the value is shown and cannot be edited.
 */
export class Presentation {
  readonly hidden: boolean;
  readonly readonly: boolean;
  readonly advanced: boolean;
  /** The schema took too long to read, so nothing is known of this place. */
  readonly unread: boolean;
  /** Every subschema that may apply here, the nearest first. */
  readonly subschemas: Subschema[];
  /** Only from the field itself: the title of a shared definition names a type. */
  readonly title: string | undefined;
  readonly #reading: Reading;
  readonly #declared: boolean;
  readonly #members = new Map<string | number, Presentation>();
  readonly #keywords = new Map<string, Json | undefined>();
  #keys: Map<string, number> | undefined;
  #tupleLength: number | undefined;

  constructor(reading: Reading, declarations: Subschema[], parent?: Presentation) {
    this.#reading = reading;
    this.#declared = declarations.length > 0;
    const expanded = declarations.map((declaration) => expand(reading.root, declaration, reading));
    this.subschemas = expanded.flat();
    this.unread = reading.steps < 0;
    const marked = (mode: string) => this.subschemas.some(([schema]) => schema['x-hitl'] === mode);

    // A value that one branch hides and another declares openly is shown.
    const hides = expanded.map((all) =>
      all.some(([schema, applies]) => schema['x-hitl'] === 'hidden' && applies !== Applies.perhaps),
    );
    const hiddenBy = (applies: number) => hides.filter((_, at) => declarations[at]?.[1] === applies);
    const branches = hiddenBy(Applies.branch);
    const hidden =
      hiddenBy(Applies.always).includes(true) || (branches.length > 0 && !branches.includes(false));
    this.hidden = parent !== undefined && (parent.hidden || hidden);
    this.readonly =
      this.unread ||
      parent?.readonly === true ||
      marked('readonly') ||
      marked('hidden') ||
      this.subschemas.some(([schema]) => schema.readOnly === true);
    this.advanced = marked('advanced');
    const title = declarations.find(([schema]) => schema.title)?.[0].title;
    this.title = typeof title === 'string' && title.trim() ? title : undefined;
  }

  /** The nearest value that the schema gives to a keyword here. */
  keyword(name: string): Json | undefined {
    if (!this.#keywords.has(name))
      this.#keywords.set(name, this.subschemas.find(([schema]) => schema[name] !== undefined)?.[0][name]);
    return this.#keywords.get(name);
  }

  get help(): string | undefined {
    const description = this.keyword('description');
    return typeof description === 'string' ? description : undefined;
  }

  /** The keys that the schema names here, each with its rank in the schema's order. */
  get keys(): ReadonlyMap<string, number> {
    if (this.#keys) return this.#keys;
    const named = this.subschemas.flatMap(([{ properties }]) =>
      isObject(properties) ? Object.keys(properties) : [],
    );
    this.#reading.steps -= named.length;
    return (this.#keys = new Map([...new Set(named)].map((key, rank) => [key, rank])));
  }

  /** From this index on, all items of an array are alike. */
  get tupleLength(): number {
    return (this.#tupleLength ??= this.subschemas.reduce(
      (most, [schema]) => Math.max(most, tupleOf(schema).length),
      0,
    ));
  }

  /** A number is an index of an array, a string a key of an object. */
  member(step: string | number): Presentation {
    if (typeof step === 'number') step = Math.min(step, this.tupleLength);
    let member = this.#members.get(step);
    if (member) return member;
    const reading = this.#reading;
    const declarations = reading.steps < 0 ? [] : declarationsOf(this.subschemas, step, reading);
    const parts = declarations.map(([schema, applies]) => {
      if (!reading.ids.has(schema)) reading.ids.set(schema, reading.ids.size);
      return `${reading.ids.get(schema)}:${applies}`;
    });
    const identity = [this.hidden, this.readonly, reading.steps < 0, ...parts].join();
    member = reading.known.get(identity) ?? new Presentation(reading, declarations, this);
    reading.known.set(identity, member);
    this.#members.set(step, member);
    return member;
  }

  at(path: Path): Presentation {
    return path.reduce<Presentation>((place, step) => place.member(step), this);
  }

  labelOf(key: string): string {
    return (this.keys.has(key) && this.member(key).title) || key;
  }

  /** False for a key that the schema knows nothing of. A free-form object declares any key. */
  declares(key: string): boolean {
    const member = this.member(key);
    if (member.#declared || member.unread) return true;
    if (this.keys.size > 0) return false;
    const isRoot = this.subschemas[0]?.[0] === this.#reading.root;
    return (this.keyword('additionalProperties') ?? !isRoot) === true;
  }

  /** The object's keys: those that the schema names, in its order, then the others. */
  order(object: JsonObject): string[] {
    const rankOf = (key: string) => this.keys.get(key) ?? this.keys.size;
    return Object.keys(object).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

/** Reads lazily and within a budget, so make one for each use instead of keeping it. */
export function presentationOf(schema: JsonObject | null): Presentation {
  const reading: Reading = { root: schema ?? {}, steps: 1_000_000, ids: new Map(), known: new Map() };
  return new Presentation(reading, schema ? [[schema, Applies.always]] : []);
}
