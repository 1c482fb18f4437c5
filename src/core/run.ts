import * as z from 'zod';
import { APPROVAL_STATUSES } from './approval.ts';
import {
  argsField,
  checkpointField,
  jsonField,
  listField,
  nameField,
  objectField,
  outputField,
  schemaField,
  textField,
  timeField,
} from './fields.ts';
import { GATE_SOURCES } from './gate.ts';
import { LIMITS } from './limits.ts';

export const RUN_STATUSES = ['running', 'waiting_approval', 'completed', 'failed', 'cancelled'] as const;

export const runInputSchema = z.strictObject({
  agent_id: nameField,
  session_id: nameField.optional(),
  resumable: z.boolean().default(true),
});

const callInputSchema = z.strictObject({
  // A URL cannot carry these two as a path segment, so such a call could never be claimed.
  tool_call_id: nameField.refine((id) => id !== '.' && id !== '..', 'Must not be "." or ".."'),
  tool: nameField,
  args: argsField,
  reasoning_summary: textField.optional(),
  require_approval: z.boolean().optional(),
  /** Read for a human task only: every other tool's schema is the registered one. */
  input_schema: schemaField.optional(),
});

export const turnInputSchema = z
  .strictObject({
    calls: listField(callInputSchema, LIMITS.callsPerTurn),
    checkpoint: checkpointField.optional(),
  })
  .refine(({ calls }) => new Set(calls.map((call) => call.tool_call_id)).size === calls.length, {
    path: ['calls'],
    message: 'Each call needs its own tool_call_id',
  });

export const soleTurnInputSchema = turnInputSchema.safeExtend({
  run_id: z
    .string()
    .regex(/^run_[a-z0-9]{16,64}$/, 'Must be "run_" and then 16 to 64 lower-case letters or digits')
    .describe('Chosen by the caller, so that a repeat finds the same run'),
  agent_id: nameField,
  session_id: nameField.optional(),
  may_pause: z
    .boolean()
    .default(true)
    .describe('If false, a turn that would pause is refused and not stored'),
  attach: z
    .boolean()
    .default(false)
    .describe("Answer with the agent's open run for the same single call, if there is one"),
});

export const claimInputSchema = z.strictObject({ claim_id: nameField });
export const claimSchema = z.object({
  tool: z.string(),
  args: objectField,
  edited: z.boolean(),
  /** What the reviewer added, for the model. */
  feedback: z.string().optional(),
});
export const resultInputSchema = z.strictObject({ ok: z.boolean(), output: outputField.optional() });

export const runStateSchema = z.object({
  id: z.string(),
  agent_id: z.string(),
  session_id: z.string(),
  status: z.enum(RUN_STATUSES),
  resumable: z.boolean(),
  /** How many turns have been submitted. */
  turn: z.int(),
  pending_approvals: z.int(),
  error_code: z.string().optional(),
  created_at: timeField,
  ended_at: timeField.optional(),
});

export const callSchema = z.object({
  tool_call_id: z.string(),
  tool: z.string(),
  turn: z.int(),
  status: z.enum(['allowed', 'denied', ...APPROVAL_STATUSES]),
  source: z.enum(GATE_SOURCES).nullable(),
  approval_id: z.string().nullable(),
  /** The grant that let it run without a pause. */
  grant_id: z.string().optional(),
  /** For the model: why the tool is skipped, or what the reviewer added. */
  feedback: z.string().optional(),
  claimed_at: timeField.optional(),
  /** Present once the agent has reported a result. */
  ok: z.boolean().optional(),
  output: jsonField.optional(),
});

export const runSchema = runStateSchema
  .extend({ checkpoint: jsonField, calls: z.array(callSchema) })
  .meta({ id: 'Run' });

export type RunInput = z.input<typeof runInputSchema>;
export type CallInput = z.infer<typeof callInputSchema>;
export type TurnInput = z.infer<typeof turnInputSchema>;
export type SoleTurn = z.infer<typeof soleTurnInputSchema>;
export type SoleTurnInput = z.input<typeof soleTurnInputSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type ResultInput = z.infer<typeof resultInputSchema>;
export type RunStatus = (typeof RUN_STATUSES)[number];
export type RunState = z.infer<typeof runStateSchema>;
export type Call = z.infer<typeof callSchema>;
export type Run = z.infer<typeof runSchema>;
