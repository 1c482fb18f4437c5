import * as z from 'zod';
import { objectField, timeField } from './fields.ts';

/** One entry of a tenant's log, which feeds the live stream, the audit trail and webhooks. */
export const eventSchema = z
  .object({
    seq: z.int(),
    at: timeField,
    action: z.string(),
    /** `system` for what time did. */
    principal: z.string(),
    principal_name: z.string(),
    run_id: z.string().nullable(),
    approval_id: z.string().nullable(),
    tool: z.string().nullable(),
    data: objectField,
    hash: z.string(),
  })
  .meta({ id: 'Event' });

export type LoggedEvent = z.infer<typeof eventSchema>;

export interface Actor {
  id: string;
  name: string;
}

export interface NewEvent {
  action: `${string}.${string}`;
  /** Absent for what time or a rule did by itself. */
  by?: Actor;
  run_id?: string;
  approval_id?: string;
  tool?: string;
  data?: object;
}
