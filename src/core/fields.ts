import * as z from 'zod';
import { depthOf, isObject, type Json, type JsonObject } from './json/value.ts';
import { formatBytes, LIMITS } from './limits.ts';

const tooLong = (max: number) => `Longer than the limit of ${max} characters`;

export const nameField = z
  .string()
  .min(1)
  .max(LIMITS.nameLength, tooLong(LIMITS.nameLength))
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Must not contain control characters');

export const textField = z.string().max(LIMITS.textLength, tooLong(LIMITS.textLength));
export const timeField = z.iso.datetime();

const utf8 = new TextEncoder();

function withinLimits(maxBytes: number) {
  return (value: Json, context: z.RefinementCtx) => {
    if (depthOf(value) > LIMITS.nesting) {
      context.addIssue({
        code: 'custom',
        message: `Nested deeper than the limit of ${LIMITS.nesting} levels`,
      });
    }
    const text = JSON.stringify(value);
    // A UTF-16 unit takes at most three bytes, so short text needs no encoding.
    if (text.length * 3 > maxBytes && utf8.encode(text).length > maxBytes) {
      const message = `Larger than the limit of ${formatBytes(maxBytes)}`;
      context.addIssue({ code: 'custom', message, params: { tooLarge: true } });
    }
  };
}

// These pass the parsed value on untouched: a copy would lose exact numbers and a `__proto__` key.
export const jsonField = z
  .custom<Json>((value) => value !== undefined, 'Required')
  .meta({ override: { description: 'Any JSON value' } });
export const objectField = z.custom<JsonObject>(isObject, 'Must be an object').meta({ type: 'object' });

export const argsField = objectField.superRefine(withinLimits(LIMITS.argumentBytes)).meta({ type: 'object' });
export const schemaField = objectField.superRefine(withinLimits(LIMITS.schemaBytes)).meta({ type: 'object' });
export const outputField = jsonField.superRefine(withinLimits(LIMITS.argumentBytes));
export const checkpointField = jsonField.superRefine(withinLimits(LIMITS.requestBytes));

/** An overlong list is refused without checking each of its items. */
export function listField<Item extends z.ZodType>(item: Item, max: number) {
  const cut = (list: z.input<Item>[]) => (Array.isArray(list) ? list.slice(0, max + 1) : list);
  return z.preprocess(cut, z.array(item).min(1).max(max, `More than the limit of ${max} items`));
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), total: z.int(), next_cursor: z.string().nullable() });
}

export interface Page<Item> {
  items: Item[];
  total: number;
  next_cursor: string | null;
}

export const pageQuery = z.object({
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.pageSize).default(50),
  cursor: nameField.optional(),
});
