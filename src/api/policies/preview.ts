import * as z from 'zod';
import { nameField, timeField } from '#core/fields.ts';
import { gateInput, OTHER_AGENT } from '#core/governance.ts';
import { matchesTool } from '#core/policy-match.ts';
import { replayPolicy } from '#core/policy-replay.ts';
import { policyWarnings } from '#core/policy-warnings.ts';
import { policyInputSchema, type Policy } from '#core/policy.ts';
import { sum } from '#core/sum.ts';
import { DAY, isoTime } from '#core/time.ts';
import { loadKnownNames, RECENT_DAYS } from '../agents/known-names.ts';
import type { Call } from '../http/route.ts';
import { firstDay } from '../insights/tally.ts';

const MAX_LISTED = 50;

export const previewRequestSchema = z.strictObject({
  policy: policyInputSchema,
  replaces: nameField.optional().describe('The id of the policy that is being edited'),
  days: z.int().min(1).max(366).default(RECENT_DAYS).describe('UTC days to replay, counting today'),
});

export const coverageSchema = z.object({
  tools: z.array(z.string()).describe(`The first ${MAX_LISTED} tools that it matches, or would if enabled`),
  tool_count: z.int(),
  warnings: z.array(z.string()),
});

export const previewSchema = coverageSchema.extend({
  replay: z.object({
    since: timeField,
    days: z.int(),
    calls: z.int(),
    matched: z.int(),
    more: z.int().describe('Calls that would pause with it, and run without it'),
    fewer: z.int().describe('Calls that would no longer pause'),
    rows: z.array(
      z.object({
        agent_id: z.string(),
        tool: z.string(),
        calls: z.int(),
        matched: z.boolean(),
        paused_before: z.int(),
        paused_after: z.int(),
      }),
    ),
  }),
});

export type Coverage = z.infer<typeof coverageSchema>;
export type PolicyPreview = z.infer<typeof previewSchema>;

type Asker = Pick<Call, 'backend' | 'host' | 'principal'>;
type KnownNames = Awaited<ReturnType<typeof loadKnownNames>>;

/** Gives a function that says what a policy covers. */
export async function coverageOf({ backend, host, principal }: Asker, known?: KnownNames) {
  const { governance, agentIds, toolNames } = known ?? (await loadKnownNames(backend, principal.tenant_id));
  const members = await host.members(principal.tenant_id);
  const callsBy = (agentId: string) => toolNames.map((name) => gateInput(governance, agentId, name));
  const aliased = [...governance.agents.values()].flatMap(({ id, tools }) =>
    tools.filter((use) => use.name !== use.tool_type).map((use) => gateInput(governance, id, use.name)),
  );
  const anyAgents = [...callsBy(OTHER_AGENT), ...aliased];

  return (policy: Omit<Policy, 'id'>): Coverage => {
    const matches = (policy.agent_id ? callsBy(policy.agent_id) : anyAgents).filter((input) =>
      matchesTool(policy, input),
    );
    const tools = [...new Set(matches.map(({ name }) => name))];
    return {
      tools: tools.slice(0, MAX_LISTED),
      tool_count: tools.length,
      warnings: policyWarnings(policy, { matchesATool: tools.length > 0, agentIds, members }),
    };
  };
}

export async function previewPolicy(
  asker: Asker,
  { policy, replaces = '', days }: z.infer<typeof previewRequestSchema>,
): Promise<PolicyPreview> {
  const known = await loadKnownNames(asker.backend, asker.principal.tenant_id, days);
  const rows = replayPolicy(known.governance, { ...policy, id: replaces }, known.history);
  const shiftOf = (row: (typeof rows)[number]) => row.paused_after - row.paused_before;
  return {
    ...(await coverageOf(asker, known))(policy),
    replay: {
      since: isoTime(firstDay(asker.backend.now(), days) * DAY),
      days,
      calls: sum(known.history.map(({ calls }) => calls)),
      matched: sum(rows.map(({ matched, calls }) => (matched ? calls : 0))),
      more: sum(rows.map((row) => Math.max(0, shiftOf(row)))),
      fewer: sum(rows.map((row) => Math.max(0, -shiftOf(row)))),
      rows: rows
        .sort((a, b) => Math.abs(shiftOf(b)) - Math.abs(shiftOf(a)) || b.calls - a.calls)
        .slice(0, MAX_LISTED),
    },
  };
}
