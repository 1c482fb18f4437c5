export const RANKS = ['viewer', 'reviewer', 'manager', 'admin', 'owner'] as const;
export const APPROVER_ROLES = ['reviewer', 'manager', 'admin', 'owner'] as const;
export const ROLES = [...RANKS, 'agent'] as const;

export type Rank = (typeof RANKS)[number];
export type ApproverRole = (typeof APPROVER_ROLES)[number];
export type Role = (typeof ROLES)[number];

/** An agent stands apart, below every rank. */
export function rankOf(role: Role): number {
  return role === 'agent' ? -1 : RANKS.indexOf(role);
}

export function atLeast(role: Role, needed: Rank): boolean {
  return rankOf(role) >= rankOf(needed);
}

/** The later of two entries on a scale that runs from loose to strict. */
export function stricter<T>(scale: readonly T[], a: T, b: T): T {
  return scale.indexOf(b) > scale.indexOf(a) ? b : a;
}
