import type { JsonObject } from '#core/json/value.ts';
import type { ToolInput } from '#core/tool.ts';
import type { Random } from '../random.ts';

export interface DemoTool extends ToolInput {
  /** What running it would have returned. */
  output: JsonObject;
  /** An everyday call, for the tools that fill the history and a large queue. */
  example?: (random: Random) => { args: JsonObject; reasoning_summary: string };
}

export function object(properties: JsonObject, optional: JsonObject = {}): JsonObject {
  return { type: 'object', properties: { ...properties, ...optional }, required: Object.keys(properties) };
}

export const text = (title: string, more?: JsonObject) => ({ type: 'string', title, ...more });
export const count = (title: string, more?: JsonObject) => ({ type: 'integer', title, minimum: 0, ...more });
export const amount = (title: string) => ({ type: 'number', title, exclusiveMinimum: 0 });
export const flag = (title: string, more?: JsonObject) => ({ type: 'boolean', title, ...more });
export const oneOf = (title: string, options: string[]) => text(title, { enum: options });
export const list = (title: string, items: JsonObject) => ({ type: 'array', title, items });

export const READONLY = { 'x-hitl': 'readonly' };
export const ADVANCED = { 'x-hitl': 'advanced' };
export const HIDDEN = { 'x-hitl': 'hidden' };

const FIRST_NAMES = ['Noor', 'Jonas', 'Priya', 'Tomas', 'Elena', 'Kwame', 'Hana', 'Luis', 'Freya', 'Idris'];
const LAST_NAMES = ['Haddad', 'Berg', 'Nair', 'Novak', 'Rossi', 'Mensah', 'Kim', 'Ortega', 'Walsh', 'Diallo'];

export function customer(random: Random): { name: string; email: string } {
  const [name, last] = [random.pick(FIRST_NAMES), random.pick(LAST_NAMES)];
  return { name, email: `${name}.${last}@example.com`.toLowerCase() };
}
