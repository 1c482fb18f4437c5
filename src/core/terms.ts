import type { Policy } from './policy.ts';
import { DEFAULT_RISK, RISKS, type Risk } from './risk.ts';
import { APPROVER_ROLES, type ApproverRole } from './roles.ts';

export const ON_TIMEOUT = ['reject', 'cancel_run'] as const;
export type OnTimeout = (typeof ON_TIMEOUT)[number];

export const DEFAULT_TERMS = {
  required_approvals: 1,
  approver_role: 'reviewer',
  sla_minutes: 1440,
  on_timeout: 'reject',
} as const;

export interface Terms extends Pick<Policy, keyof typeof DEFAULT_TERMS> {
  risk: Risk;
  escalate_to_role?: ApproverRole;
}

function strictest<T>(scale: readonly T[], entries: (T | null | undefined)[]): T | undefined {
  return scale.findLast((entry) => entries.includes(entry));
}

/** The strictest of each term, so that one more policy never loosens anything. */
export function mergeTerms(policies: readonly Policy[], own: { risk?: Risk; on_timeout?: OnTimeout }): Terms {
  const all = <Key extends keyof Policy>(key: Key) => policies.map((policy) => policy[key]);
  return {
    risk:
      strictest(RISKS, [own.risk, ...all('risk').map((risk) => risk ?? own.risk ?? DEFAULT_RISK)]) ??
      DEFAULT_RISK,
    required_approvals: Math.max(DEFAULT_TERMS.required_approvals, ...all('required_approvals')),
    approver_role: strictest(APPROVER_ROLES, all('approver_role')) ?? DEFAULT_TERMS.approver_role,
    sla_minutes: policies.length > 0 ? Math.min(...all('sla_minutes')) : DEFAULT_TERMS.sla_minutes,
    escalate_to_role: strictest(APPROVER_ROLES, all('escalate_to_role')),
    on_timeout: strictest(ON_TIMEOUT, [own.on_timeout, ...all('on_timeout')]) ?? DEFAULT_TERMS.on_timeout,
  };
}
