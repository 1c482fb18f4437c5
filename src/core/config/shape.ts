import * as z from 'zod';
import { hitlConfigSchema } from '../agent.ts';
import { nameField } from '../fields.ts';
import { valueAt } from '../json/pointer.ts';
import type { Json } from '../json/value.ts';
import { policyInputSchema } from '../policy.ts';
import { toolSchema } from '../tool.ts';
import { isWorkflowStep } from '../workflow.ts';
import { quoted, type Remark } from './finding.ts';
import { nearest } from './spelling.ts';

const idField = nameField.trim().min(1);

/** A key with nothing after it is an empty list. */
function listOf<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);
}

function namedListOf<Item extends z.ZodType<{ name: string }>>(item: Item) {
  return listOf(item).superRefine((list, context) => {
    const names = new Set<string>();
    for (const [index, { name }] of list.entries()) {
      if (names.has(name))
        context.addIssue({ code: 'custom', path: [index], message: `${quoted(name)} is listed twice` });
      names.add(name);
    }
  });
}

// Where `z.object` is used, other keys belong to the agent's runtime and are dropped.
const toolUseSchema = z
  .preprocess(
    (entry) => (typeof entry === 'string' ? { name: entry } : entry),
    z.object({ name: idField, tool_type: idField.nullish(), hitl_config: hitlConfigSchema.nullish() }),
  )
  .refine(({ name, tool_type }) => !tool_type || name === tool_type || !isWorkflowStep(tool_type), {
    path: ['tool_type'],
    message: 'A workflow step must be called by its own name, or rejecting it would not fail the run',
  })
  .transform(({ name, tool_type, hitl_config }) => ({
    name,
    tool_type: tool_type ?? name,
    hitl_config: hitl_config ?? {},
  }));

const configSchema = z.object({
  persistent_state: z.boolean().default(false),
  agents: namedListOf(z.object({ name: idField, tools: namedListOf(toolUseSchema) })),
  triggers: listOf(z.object({ type: z.string(), agent: idField.optional() })),
  tools: namedListOf(toolSchema.extend({ name: idField })),
  policies: namedListOf(policyInputSchema),
});

export type Config = z.infer<typeof configSchema>;

export const HITL_KEYS = Object.keys(hitlConfigSchema.shape);

const KINDS: Record<string, string> = {
  boolean: 'true or false',
  string: 'text',
  array: 'a list',
  object: 'a mapping of keys to values',
  int: 'a whole number',
  number: 'a number',
};

export function readShape(value: Json): { config?: Config; errors: Remark[] } {
  const { data, error } = configSchema.safeParse(value);
  return { config: data, errors: error?.issues.flatMap((issue) => explain(issue, value)) ?? [] };
}

function explain(issue: z.core.$ZodIssue, root: Json): Remark[] {
  const path = issue.path.filter((step) => typeof step !== 'symbol');
  if (issue.code === 'unrecognized_keys') {
    const valid =
      path[0] === 'agents'
        ? HITL_KEYS
        : Object.keys((path[0] === 'tools' ? toolSchema : policyInputSchema).shape);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `Unknown key ${quoted(key)}. Did you mean "${nearest(key, valid)}"?`,
    }));
  }

  const last = path.at(-1);
  const subject = last === undefined ? 'The config' : typeof last === 'string' ? `"${last}"` : 'This entry';
  const found = valueAt(root, path);
  const instead = typeof found === 'string' ? `, not the text ${quoted(found)}` : '';
  const say = (message: string) => [{ path, message: `${message}.` }];
  if (issue.code === 'invalid_value')
    return say(`${subject} must be one of ${issue.values.join(', ')}${instead}`);
  if (found === undefined && !['too_small', 'too_big', 'invalid_format'].includes(issue.code))
    return say(`${subject} is missing`);
  if (issue.code === 'too_small' && issue.origin === 'string') return say(`${subject} must not be empty`);
  if (issue.code === 'invalid_type')
    return say(`${subject} must be ${KINDS[issue.expected] ?? issue.expected}${instead}`);
  return say(typeof last === 'string' ? `${subject}: ${issue.message}` : issue.message);
}
