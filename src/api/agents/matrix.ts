import * as z from 'zod';
import { nameField, pageOf, pageQuery } from '#core/fields.ts';
import { askGate, gateAnswerSchema, gateInput, OTHER_AGENT } from '#core/governance.ts';
import { DEFAULT_PROMPT } from '#core/open-approval.ts';
import { toolSchema } from '#core/tool.ts';
import type { Backend } from '../backend.ts';
import { toPage } from '../db/paging.ts';
import { loadKnownNames } from './known-names.ts';

const MAX_COLUMNS = 12;
const MAX_AGENT_IDS = 1000;

export const matrixQuery = pageQuery.extend({
  q: z.string().trim().toLowerCase().default('').describe("Part of a tool's name"),
  tool: nameField.optional().describe('Only this name, whether it is known or not'),
  agent_id: nameField.optional().describe(`Without it, the first ${MAX_COLUMNS} agents`),
});

const cellSchema = gateAnswerSchema.extend({
  agent_id: z.string().nullable().describe('null: an agent with no config and no policy of its own'),
  tool_type: z.string().describe('The registered tool that the name stands for'),
  in_use: z.boolean().describe("The agent's config lists the tool, or it called it lately"),
  confirmation_prompt: z.string(),
});

const rowSchema = z.object({
  name: z.string(),
  tool: toolSchema.omit({ input_schema: true, description: true }).strip().nullable(),
  cells: z.array(cellSchema),
});

export const matrixSchema = pageOf(rowSchema).extend({ agent_ids: z.array(z.string()) });

export type Matrix = z.infer<typeof matrixSchema>;
export type MatrixRow = z.infer<typeof rowSchema>;
export type MatrixCell = z.infer<typeof cellSchema>;

export async function gateMatrix(
  backend: Backend,
  tenantId: string,
  { q, tool: only, agent_id, limit, cursor = '' }: z.infer<typeof matrixQuery>,
): Promise<Matrix> {
  const { governance, history, agentIds, toolNames } = await loadKnownNames(backend, tenantId);
  const agent_ids = [
    ...new Set([...agentIds, ...governance.policies.flatMap((policy) => policy.agent_id ?? [])]),
  ];
  const columns = [...(agent_id ? [agent_id] : agent_ids.slice(0, MAX_COLUMNS)), OTHER_AGENT];
  const called = new Set(history.map((past) => `${past.agent_id}\n${past.tool}`));

  function cellOf(agentId: string, name: string): MatrixCell {
    const input = gateInput(governance, agentId, name);
    const listed = governance.agents.get(agentId)?.tools.find((use) => use.name === name);
    return {
      ...askGate(input),
      agent_id: agentId || null,
      tool_type: listed?.tool_type ?? name,
      in_use: listed !== undefined || called.has(`${agentId}\n${name}`),
      confirmation_prompt: input.config.confirmation_prompt ?? DEFAULT_PROMPT,
    };
  }

  function rowOf(name: string): MatrixRow {
    const { tool } = gateInput(governance, OTHER_AGENT, name);
    return {
      name,
      tool: rowSchema.shape.tool.parse(tool ?? null),
      cells: columns.map((agentId) => cellOf(agentId, name)),
    };
  }

  const names = (only ? [only] : toolNames).filter((name) =>
    `${name}\n${governance.tools.get(name)?.display_name ?? ''}`.toLowerCase().includes(q),
  );
  const rest = names.filter((name) => name > cursor);
  return {
    ...toPage(rest, limit, names.length, String, rowOf),
    agent_ids: agent_ids.slice(0, MAX_AGENT_IDS),
  };
}
