import * as z from 'zod';
import { nameField, textField } from './fields.ts';
import { ON_TIMEOUT } from './terms.ts';

export const hitlConfigSchema = z.strictObject({
  requires_human_approval: z.boolean().optional(),
  mandate_human_approval: z.boolean().optional(),
  disable_human_approval: z.boolean().optional(),
  confirmation_prompt: textField.optional(),
  on_timeout: z.enum(ON_TIMEOUT).optional(),
});

/** An agent as stored: what is left of its config once the runtime's keys are dropped. */
export const agentSchema = z
  .object({
    id: nameField,
    tools: z.array(z.object({ name: nameField, tool_type: nameField, hitl_config: hitlConfigSchema })),
  })
  .meta({ id: 'Agent' });

export type HitlConfig = z.infer<typeof hitlConfigSchema>;
export type Agent = z.infer<typeof agentSchema>;

/**
 * Which registered tool a call's name stands for, and this agent's settings for it. Calling an aliased
 * tool by its registered name keeps every alias's gate, so that a second name is no way round one.
 */
export function toolUse(agent: Agent | undefined, name: string): { toolType: string; config: HitlConfig } {
  const named = agent?.tools.find((tool) => tool.name === name);
  if (named) return { toolType: named.tool_type, config: named.hitl_config };

  const aliases = (agent?.tools ?? [])
    .filter((tool) => tool.tool_type === name)
    .map((tool) => tool.hitl_config);
  return {
    toolType: name,
    config: {
      requires_human_approval: aliases.some((config) => config.requires_human_approval),
      mandate_human_approval: aliases.some((config) => config.mandate_human_approval),
      on_timeout: aliases.find((config) => config.on_timeout === 'cancel_run')?.on_timeout,
    },
  };
}
