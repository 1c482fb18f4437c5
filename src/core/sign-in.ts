import type { Rank } from './roles.ts';

export const PASSWORD_LENGTH = { min: 8, max: 128 };

export interface SignInOptions {
  /** The name of the identity provider, if there is one. */
  oidc: string | null;
  has_owner: boolean;
}

export interface Invited {
  /** Absent from the link that creates the first owner. */
  email: string | null;
  role: Rank;
  tenant_name: string;
  invited_by: string;
}

/** Whether it is safe to go there after signing in. A browser reads `//x` and `/\x` as another site. */
export function isOwnPath(path: string): boolean {
  return /^\/(?![/\\])[!-~]*$/.test(path);
}
