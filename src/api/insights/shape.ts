import * as z from 'zod';
import { timeField } from '#core/fields.ts';

const bandsField = z.array(z.object({ under_ms: z.int().nullable(), count: z.int() }));

const outcomesSchema = z.object({
  name: z.string(),
  approved: z.int().describe('Approved as proposed'),
  edited: z.int().describe('Approved after an edit'),
  rejected: z.int(),
  responded: z.int(),
  expired: z.int(),
  cancelled: z.int(),
});

export const insightsSchema = z.object({
  since: timeField,
  step_ms: z.int(),
  series: z.array(
    z.object({
      at: timeField,
      opened: z.int(),
      depth: z.int().describe('Pending at the end of the step'),
      decided: z.int(),
      expired: z.int(),
      mean_wait_ms: z.number().nullable(),
    }),
  ),
  queue: z.object({ depth: z.int(), oldest_at: timeField.nullable(), ages: bandsField }),
  decided: z.int(),
  expired: z.int(),
  mean_wait_ms: z.number().nullable(),
  waits: bandsField,
  by_tool: z.array(outcomesSchema),
  by_agent: z.array(outcomesSchema),
  always_approved: z.array(z.object({ tool: z.string(), approved: z.int() })),
  always_edited: z.array(z.object({ tool: z.string(), path: z.string(), edits: z.int(), approved: z.int() })),
});

export type Insights = z.infer<typeof insightsSchema>;
export type Outcomes = z.infer<typeof outcomesSchema>;
