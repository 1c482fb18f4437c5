import * as z from 'zod';
import { nameField, schemaField, textField } from './fields.ts';
import { DEFAULT_RISK, RISKS } from './risk.ts';
import { stricter } from './roles.ts';
import { newlyHidden } from './schema/newly-hidden.ts';
import { HUMAN_TASK, WORKFLOW_GATE } from './workflow.ts';

const REQUIREMENTS = ['never', 'default_on', 'mandatory'] as const;
export const TOOL_SOURCES = ['native', 'mcp', 'a2a', 'connector'] as const;

export const toolInputSchema = z.strictObject({
  input_schema: schemaField,
  display_name: nameField.optional(),
  description: textField.optional(),
  hitl_requirement: z.enum(REQUIREMENTS).default('never'),
  risk: z.enum(RISKS).optional(),
  source: z.enum(TOOL_SOURCES).default('native'),
  source_slug: nameField.optional(),
  read_only: z.boolean().default(false),
});

export const toolSchema = toolInputSchema.extend({ name: nameField }).meta({ id: 'Tool' });

export type ToolInput = z.input<typeof toolInputSchema>;
export type Tool = z.infer<typeof toolSchema>;

const builtIn = (name: string, display_name: string): [string, Tool] => [
  name,
  {
    name,
    display_name,
    input_schema: { type: 'object', additionalProperties: true },
    hitl_requirement: 'mandatory',
    source: 'native',
    read_only: false,
  },
];

export const BUILT_IN_TOOLS = new Map([
  builtIn(WORKFLOW_GATE, 'Sign-off'),
  builtIn(HUMAN_TASK, 'Human task'),
]);

/** A config cannot alias a built-in tool's name away. */
export function builtInTool(name: string, toolType: string): Tool | undefined {
  return BUILT_IN_TOOLS.get(name) ?? BUILT_IN_TOOLS.get(toolType);
}

/** The ways in which `after` guards less than `before`. Each one needs an admin. */
export function loosenings(before: Tool, after: Tool): string[] {
  const lowers = <T>(scale: readonly T[], from: T, to: T) => stricter(scale, from, to) !== to;
  // A declared risk is a floor under every policy's, so dropping it loosens too.
  const dropsRisk = before.risk !== undefined && before.risk !== 'low' && after.risk === undefined;
  return [
    lowers(REQUIREMENTS, before.hitl_requirement, after.hitl_requirement) && 'lowers hitl_requirement',
    (dropsRisk || lowers(RISKS, before.risk ?? DEFAULT_RISK, after.risk ?? DEFAULT_RISK)) && 'lowers risk',
    before.source !== after.source && 'changes source',
    before.source_slug !== after.source_slug && 'changes source_slug',
    !before.read_only && after.read_only && 'makes it read_only',
    newlyHidden(before.input_schema, after.input_schema) && 'hides a parameter',
  ].filter((way) => way !== false);
}
