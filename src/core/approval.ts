import * as z from 'zod';
import { argsField, listField, nameField, objectField, textField, timeField } from './fields.ts';
import { GATE_SOURCES } from './gate.ts';
import { LIMITS } from './limits.ts';
import { RISKS } from './risk.ts';
import { APPROVER_ROLES, ROLES } from './roles.ts';
import { ON_TIMEOUT } from './terms.ts';

export const APPROVAL_STATUSES = [
  'pending',
  'approved',
  'rejected',
  'responded',
  'expired',
  'cancelled',
] as const;
const actionField = z.enum(['approve', 'edit', 'reject', 'respond', 'cancel']);
const scopeField = z.enum(['once', 'session', 'always']);
const holdField = z.number().min(0).max(LIMITS.holdSeconds);

const decisionSchema = z.object({
  action: actionField,
  principal: z.string(),
  person_id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  at: timeField,
  /** The revision that this decision is a vote for. */
  revision: z.int(),
  feedback: z.string().optional(),
  scope: scopeField.optional(),
  grant_days: z.number().optional(),
  /** For an edit: JSON Pointers to what it changed. */
  changed: z.array(z.string()).optional(),
});

/** What the rules read and write. The proposed arguments and the schema never change, and are kept apart. */
export const approvalStateSchema = z.object({
  id: z.string(),
  run_id: z.string(),
  session_id: z.string(),
  agent_id: z.string(),
  tool_call_id: z.string(),
  tool: z.string(),
  display_name: z.string(),
  turn: z.int(),
  batch_size: z.int(),
  status: z.enum(APPROVAL_STATUSES),
  source: z.enum(GATE_SOURCES),
  pause_reason: z.string(),
  risk: z.enum(RISKS),
  revision: z.int(),
  edited_args: objectField.optional(),
  confirmation_prompt: z.string(),
  reasoning_summary: z.string().nullable(),
  /** The oldest of the matching policies; `pause_reason` names them all. */
  policy: z.object({ id: z.string(), name: z.string() }).nullable(),
  approver_role: z.enum(APPROVER_ROLES),
  assignee_role: z.enum(APPROVER_ROLES),
  approvals_so_far: z.int(),
  required_approvals: z.int(),
  on_timeout: z.enum(ON_TIMEOUT),
  escalation: z.object({ to_role: z.enum(APPROVER_ROLES), at: timeField }).optional(),
  escalated_at: timeField.optional(),
  /** How the current arguments break the schema. */
  args_errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  /** Why the schema cannot check arguments. */
  schema_error: z.string().optional(),
  decisions: z.array(decisionSchema),
  held: decisionSchema.extend({ until: timeField, edited_args: objectField.optional() }).optional(),
  created_at: timeField,
  expires_at: timeField,
  resolved_at: timeField.optional(),
});

export const approvalSchema = approvalStateSchema
  .extend({
    requested_action: z.object({
      tool: z.string(),
      display_name: z.string(),
      args: objectField,
      schema: objectField.nullable(),
    }),
    allowed_actions: z.array(actionField),
    allowed_scopes: z.array(scopeField),
    /** While it is pending: why the caller may not take an action or use a scope. */
    not_allowed: z.partialRecord(z.enum([...actionField.options, ...scopeField.options]), z.string()),
  })
  .meta({ id: 'Approval' });

const hasFeedback = (request: { action: string; feedback?: string }) =>
  request.action !== 'respond' || Boolean(request.feedback?.trim());
const FEEDBACK_NEEDED = { path: ['feedback'], message: 'Required for "respond"' };

export const decisionRequestSchema = z
  .strictObject({
    action: actionField,
    edited_args: argsField.optional(),
    feedback: textField.optional(),
    scope: scopeField.optional(),
    grant_days: z.number().positive().max(365).optional(),
    revision: z.int().optional(),
    hold_seconds: holdField.optional(),
  })
  .refine(hasFeedback, FEEDBACK_NEEDED)
  .refine(({ action, edited_args }) => (action === 'edit') === (edited_args !== undefined), {
    path: ['edited_args'],
    message: 'Required for "edit", and for no other action',
  })
  .refine(({ action, scope = 'once' }) => scope === 'once' || action === 'approve' || action === 'edit', {
    path: ['scope'],
    message: 'Only for "approve" and "edit"',
  })
  .refine(({ scope, grant_days }) => grant_days === undefined || scope === 'always', {
    path: ['grant_days'],
    message: 'Only for scope "always"',
  });

export const bulkRequestSchema = z
  .strictObject({
    ids: listField(nameField, LIMITS.bulkIds),
    action: actionField.extract(['approve', 'reject', 'respond']),
    feedback: textField.optional(),
    revisions: z.record(z.string(), z.int()).optional(),
    hold_seconds: holdField.optional(),
  })
  .refine(hasFeedback, FEEDBACK_NEEDED);

export const bulkResultSchema = z.object({
  results: z.array(
    z.object({
      id: z.string(),
      ok: z.boolean(),
      terminal: z.boolean().optional(),
      error: z.string().optional(),
      detail: z.string().optional(),
    }),
  ),
});

export type Action = z.infer<typeof actionField>;
export type Scope = z.infer<typeof scopeField>;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];
export type Decision = z.infer<typeof decisionSchema>;
export type ApprovalState = z.infer<typeof approvalStateSchema>;
export type Approval = z.infer<typeof approvalSchema>;
export type DecisionRequest = z.infer<typeof decisionRequestSchema>;
export type BulkRequest = z.infer<typeof bulkRequestSchema>;
export type BulkResult = z.infer<typeof bulkResultSchema>;
