import { parseJson } from '#core/json/parse.ts';
import { isObject } from '#core/json/value.ts';
import { Gate, type ToolTerms } from './flow/gate.ts';
import { passWithin } from './flow/pass-within.ts';
import { plainArguments } from './flow/values.ts';

/** Claude Code's own tools that change nothing outside the conversation and reach no network. */
const HARMLESS = new Set([
  'AskUserQuestion',
  'EnterPlanMode',
  'ExitPlanMode',
  'Glob',
  'Grep',
  'Read',
  'TodoWrite',
  'ToolSearch',
]);

export interface HookOptions {
  agent: string;
  waitSeconds: number;
}

function termsOf(tool: string): ToolTerms {
  if (HARMLESS.has(tool)) return { hitl_requirement: 'never', read_only: true };
  // A hook is not told whether an MCP tool is read-only, so it counts as one that is not.
  const server = /^mcp__(.+?)__/.exec(tool)?.[1];
  return server ? { source: 'mcp', source_slug: server } : {};
}

/**
 * Answers Claude Code's `PreToolUse` event, or throws where the call must not run. An ungated call gets no
 * answer, which leaves it to Claude Code's own permissions: "allow" would skip those.
 */
export async function answerHook(input: string, { agent, waitSeconds }: HookOptions) {
  const event = parseJson(input);
  const { hook_event_name = 'PreToolUse', tool_name, tool_input, session_id } = isObject(event) ? event : {};
  if (hook_event_name !== 'PreToolUse' || typeof tool_name !== 'string' || !isObject(tool_input))
    throw new Error('The hook expects a PreToolUse event, with a tool_name and a tool_input.');

  const gate = new Gate({ agent });
  await gate.declare({ name: tool_name, terms: termsOf(tool_name) });
  const session = typeof session_id === 'string' ? session_id : undefined;
  const permit = await passWithin(gate, waitSeconds, { tool: tool_name, args: tool_input }, { session });
  if (!permit.gated) return undefined;

  let updatedInput;
  try {
    updatedInput = plainArguments(permit.args);
  } catch (error) {
    await permit.fail(error);
    throw error;
  }
  await permit.finish();
  return {
    permissionDecision: 'allow',
    permissionDecisionReason: 'Approved in Countersign.',
    updatedInput,
    additionalContext: permit.notice,
  };
}
