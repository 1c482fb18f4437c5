import * as z from 'zod';
import { timeField } from './fields.ts';
import { RANKS, ROLES } from './roles.ts';

export const memberSchema = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  role: z.enum(RANKS),
  created_at: timeField,
});

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(RANKS),
  created_by_name: z.string(),
  expires_at: timeField,
});

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  hint: z.string().describe("The key's first characters"),
  created_by_name: z.string(),
  created_at: timeField,
});

export type Member = z.infer<typeof memberSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type ApiKey = z.infer<typeof keySchema>;
