import * as z from 'zod';
import { ROLES } from './roles.ts';

export const principalSchema = z.object({
  /** What the record shows: a member's id or `apikey:<id>`. */
  id: z.string(),
  /** Who it counts as when votes must be distinct. A key counts as the member who made it. */
  person_id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  tenant_id: z.string(),
});

export type Principal = z.infer<typeof principalSchema>;
