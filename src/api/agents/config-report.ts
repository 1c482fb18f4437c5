import * as z from 'zod';
import { agentSchema } from '#core/agent.ts';
import { gateChangeSchema } from '#core/config/effects.ts';
import { findingSchema } from '#core/config/finding.ts';

export const configReportSchema = z.object({
  applied: z.boolean(),
  agents: z.array(agentSchema),
  warnings: z.array(findingSchema),
  changes: z.array(
    z.object({
      kind: z.enum(['tool', 'policy', 'agent']),
      name: z.string(),
      change: z.enum(['created', 'updated']),
    }),
  ),
  gates: z.array(gateChangeSchema),
});

export type ConfigReport = z.infer<typeof configReportSchema>;
