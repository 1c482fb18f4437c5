import * as z from 'zod';
import { decisionRequestSchema, type Approval, type ApprovalStatus } from './approval.ts';
import { nameField } from './fields.ts';
import { sha256Hex } from './hash.ts';
import type { JsonObject } from './json/value.ts';
import type { Problem } from './refusal.ts';

export const hitlResumeSchema = z.strictObject({
  type: z.literal('HitlResume'),
  tool_call_id: nameField,
  /** Needed only where the session has used this `tool_call_id` for another call. */
  approval_id: nameField.optional(),
  decision: decisionRequestSchema,
});

export type HitlResume = z.infer<typeof hitlResumeSchema>;

/** A pending approval. It is sent again whenever it changes, and on each connection. */
export interface HitlRequired extends Omit<Approval, 'id' | 'requested_action'> {
  type: 'HitlRequired';
  approval_id: string;
  /** As the agent proposed them. Where there are `edited_args`, those run. */
  args: JsonObject;
  schema: JsonObject | null;
  allow_session_approval: boolean;
}

export interface HitlResolved {
  type: 'HitlResolved';
  approval_id: string;
  tool_call_id: string;
  status: Exclude<ApprovalStatus, 'pending'>;
  edited_args?: JsonObject;
  feedback?: string;
}

export interface HitlError extends Problem {
  type: 'Error';
  tool_call_id?: string;
}

export type SessionMessage = HitlRequired | HitlResolved | HitlError;

/** What wakes those who wait for a session's next pause. Hashed, since a topic must be short. */
export function sessionTopic(tenantId: string, sessionId: string): string {
  return sha256Hex(JSON.stringify([tenantId, sessionId])).slice(0, 32);
}
