import type { ArgumentError } from './schema/verdict.ts';

export const REFUSAL_STATUS = {
  INVALID_REQUEST: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ALREADY_DECIDED: 409,
  ALREADY_VOTED: 409,
  STALE_REVISION: 409,
  DECISION_HELD: 409,
  NOTHING_HELD: 409,
  CONFLICT: 409,
  RUN_ENDED: 409,
  NOT_CLAIMABLE: 409,
  NOT_CLAIMED: 409,
  WOULD_PAUSE: 409,
  hitl_session_busy: 409,
  hitl_resume_in_progress: 409,
  hitl_no_pending_pause: 409,
  hitl_tool_call_mismatch: 409,
  TOO_LARGE: 413,
  INVALID_ARGS: 422,
  INVALID_CONFIG: 422,
  SCOPE_NOT_ALLOWED: 422,
  TOO_MANY_ATTEMPTS: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

export interface RefusalFacts {
  errors?: ArgumentError[];
  [fact: string]: unknown;
}

/** A rule's "no". It is a value and not an `Error`, because refusing is an ordinary outcome. */
export class Refusal {
  readonly code: RefusalCode;
  readonly detail: string;
  readonly facts: RefusalFacts | undefined;

  constructor(code: RefusalCode, detail: string, facts?: RefusalFacts) {
    this.code = code;
    this.detail = detail;
    this.facts = facts;
  }
}

/** A refusal on the wire (RFC 9457). */
export interface Problem extends RefusalFacts {
  title: string;
  status: number;
  code: RefusalCode;
  detail: string;
}

export function problemOf({ code, detail, facts }: Refusal): Problem {
  return { ...facts, title: code, status: REFUSAL_STATUS[code], code, detail };
}
