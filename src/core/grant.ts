import * as z from 'zod';
import type { ApprovalState, Decision } from './approval.ts';
import { timeField } from './fields.ts';
import { DAY, isoTime } from './time.ts';

const STANDING_GRANT_DAYS = 30;

export const grantSchema = z
  .object({
    id: z.string(),
    scope: z.enum(['session', 'always']),
    agent_id: z.string(),
    tool: z.string(),
    session_id: z.string().nullable(),
    approval_id: z.string(),
    granted_by: z.string(),
    granted_by_name: z.string(),
    created_at: timeField,
    expires_at: timeField.nullable(),
    revoked_at: timeField.nullable(),
    uses: z.int(),
    last_used_at: timeField.nullable(),
  })
  .meta({ id: 'Grant' });

export type Grant = z.infer<typeof grantSchema>;

/** The grant that a decision makes as it takes effect, if it makes one. */
export function grantFrom(
  approval: ApprovalState,
  decision: Decision,
  now: number,
): Omit<Grant, 'id'> | undefined {
  const { scope, grant_days = STANDING_GRANT_DAYS } = decision;
  if (approval.status !== 'approved' || !scope || scope === 'once') return undefined;
  return {
    scope,
    agent_id: approval.agent_id,
    tool: approval.tool,
    session_id: scope === 'session' ? approval.session_id : null,
    approval_id: approval.id,
    granted_by: decision.principal,
    granted_by_name: decision.name,
    created_at: isoTime(now),
    expires_at: scope === 'always' ? isoTime(now + Math.round(grant_days * DAY)) : null,
    revoked_at: null,
    uses: 0,
    last_used_at: null,
  };
}
