import { parseJson } from '#core/json/parse.ts';
import { sameJson, type JsonObject } from '#core/json/value.ts';
import type { Tool, ToolInput } from '#core/tool.ts';
import { hasCode, path, type Connection } from './connection.ts';

export interface ToolDeclaration {
  name: string;
  /** What the code says of the tool. */
  terms: Partial<ToolInput>;
  /** What follows from its silence. Where the server's terms are stricter, they stay without a warning. */
  implied?: Partial<ToolInput>;
}

const ANY_ARGUMENTS = { type: 'object', additionalProperties: true };

export function warn(message: string): void {
  process.emitWarning(message, 'CountersignWarning');
}

export class Tools {
  readonly #connection: Connection;
  readonly #declared = new Map<string, { text: string; done: Promise<void> }>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `undefined` for a tool that nobody has registered. */
  async get(name: string): Promise<Tool | undefined> {
    try {
      return await this.#connection.request('GET', path`/v1/tools/${name}`);
    } catch (error) {
      if (hasCode(error, 'NOT_FOUND')) return undefined;
      throw error;
    }
  }

  /** Replaces all of a tool's terms. */
  put(name: string, tool: ToolInput): Promise<Tool> {
    return this.#connection.request('PUT', path`/v1/tools/${name}`, { body: tool });
  }

  /** Registers a tool, or brings it up to date without loosening it. Asks the server once per declaration. */
  declare(declaration: ToolDeclaration): Promise<void> {
    const { name } = declaration;
    const text = JSON.stringify(declaration);
    const known = this.#declared.get(name);
    if (known?.text === text) return known.done;

    const done = this.#reconcile(parseJson(text) as unknown as ToolDeclaration);
    this.#declared.set(name, { text, done });
    done.catch(() => this.#declared.delete(name));
    return done;
  }

  /** What an admin has tightened stays so, whatever the role of this key. */
  async #reconcile({ name, terms, implied }: ToolDeclaration): Promise<void> {
    const wanted = { ...implied, ...terms };
    const stored = await this.get(name);
    if (!stored) {
      await this.put(name, { input_schema: ANY_ARGUMENTS, ...wanted });
      return;
    }

    const changes = Object.entries(wanted).filter(
      ([key, value]) => !sameJson(value, (stored as JsonObject)[key]),
    );
    if (changes.length === 0) return;
    // Loaded late: it brings zod, and a tool seldom changes.
    const { loosenings } = await import('#core/tool.ts');
    const allowed = changes.filter(([key, value]) => {
      const [way] = loosenings(stored, { ...stored, [key]: value });
      if (way && key in terms)
        warn(`${name} keeps its ${key}: the declared one ${way}, which an admin must do.`);
      return !way;
    });
    const { name: _name, ...current } = stored;
    if (allowed.length > 0) await this.put(name, { ...current, ...Object.fromEntries(allowed) });
  }
}
