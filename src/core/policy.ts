import * as z from 'zod';
import { nameField } from './fields.ts';
import { RISKS } from './risk.ts';
import { APPROVER_ROLES } from './roles.ts';
import { DEFAULT_TERMS, ON_TIMEOUT } from './terms.ts';
import { TOOL_SOURCES } from './tool.ts';

const MINUTES_IN_A_YEAR = 365 * 24 * 60;

export const policyInputSchema = z.strictObject({
  name: nameField,
  agent_id: nameField.trim().min(1).nullish(),
  tool_pattern: nameField.trim().regex(/^(\*|[^*]+\.\*|[^*]+)$/, 'Must be an exact name, "prefix.*" or "*"'),
  source: z.enum(TOOL_SOURCES).nullish(),
  min_risk: z.enum(RISKS).nullish(),
  risk: z.enum(RISKS).nullish(),
  required_approvals: z.int().min(1).max(20).default(DEFAULT_TERMS.required_approvals),
  approver_role: z.enum(APPROVER_ROLES).default(DEFAULT_TERMS.approver_role),
  sla_minutes: z.number().positive().max(MINUTES_IN_A_YEAR).default(DEFAULT_TERMS.sla_minutes),
  escalate_to_role: z.enum(APPROVER_ROLES).nullish(),
  on_timeout: z.enum(ON_TIMEOUT).default(DEFAULT_TERMS.on_timeout),
  enabled: z.boolean().default(true),
});

export const policySchema = policyInputSchema.extend({ id: z.string() });

export type PolicyInput = z.input<typeof policyInputSchema>;
export type Policy = z.infer<typeof policySchema>;
