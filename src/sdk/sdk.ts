// The entry of `countersign/sdk`.
export { CountersignError } from '#core/answer.ts';
export type { Approval, BulkRequest, BulkResult, DecisionRequest } from '#core/approval.ts';
export type { Json, JsonObject } from '#core/json/value.ts';
export type { Call, Claim, Run } from '#core/run.ts';
export { escapeInvisible } from '#core/text/invisible.ts';
export type { ApprovalQuery } from './client/approvals.ts';
export { Countersign } from './client/client.ts';
export type { ClientOptions } from './client/connection.ts';
export { verifyWebhook, type WebhookEvent } from './client/webhook.ts';
export type { GateOptions, ToolTerms } from './flow/gate.ts';
export { NotRun, type NotRunReason } from './flow/not-run.ts';
export type { Pause } from './flow/turn.ts';
export { guard, type GuardedCallOptions, type GuardOptions } from './guard.ts';
