import type { Action, Approval, ApprovalState, Scope } from './approval.ts';
import { grantsApply } from './gate.ts';
import type { Principal } from './principal.ts';
import { Refusal } from './refusal.ts';
import { atLeast } from './roles.ts';

/** The people whose vote is for the current arguments. */
export function votersOf({ decisions, revision }: ApprovalState): string[] {
  return decisions
    .filter(
      (decision) =>
        decision.revision === revision && (decision.action === 'approve' || decision.action === 'edit'),
    )
    .map((decision) => decision.person_id);
}

export function alreadyDecided({
  status,
  decisions,
  edited_args,
  revision,
  resolved_at,
}: ApprovalState): Refusal {
  const last = decisions.at(-1);
  const byLast = last && (status === 'cancelled' ? last.action === 'cancel' : status !== 'expired');
  const outcome =
    status === 'expired'
      ? 'This has expired'
      : `This was already ${status === 'rejected' ? 'declined' : status === 'responded' ? 'answered' : status}`;
  return new Refusal('ALREADY_DECIDED', byLast ? `${outcome} by ${last.name}.` : `${outcome}.`, {
    recorded: { status, decisions, edited_args, revision, resolved_at },
  });
}

/** Why `principal` may take no action at all. */
export function refuseDecider(approval: ApprovalState, principal: Principal): Refusal | undefined {
  if (approval.status !== 'pending') return alreadyDecided(approval);
  if (!atLeast(principal.role, approval.assignee_role)) {
    return new Refusal(
      'FORBIDDEN',
      `This needs the ${approval.assignee_role} role or higher; yours is ${principal.role}.`,
    );
  }
  if (approval.held) {
    return new Refusal('DECISION_HELD', `${approval.held.name} has just decided this and can still undo it.`);
  }
  return undefined;
}

export function refuseAction(
  approval: ApprovalState,
  principal: Principal,
  action: Action,
): Refusal | undefined {
  if (action === 'approve' && votersOf(approval).includes(principal.person_id)) {
    return new Refusal('ALREADY_VOTED', 'You have approved this already. It needs someone else.');
  }
  return action === 'edit' && approval.schema_error ? uncheckedEdit(approval.schema_error) : undefined;
}

export function uncheckedEdit(reason: string): Refusal {
  const message = `An edit cannot be checked against this tool's schema. ${reason}`;
  return new Refusal('INVALID_ARGS', message, { errors: [{ path: '', message }] });
}

export function refuseScope(
  approval: ApprovalState,
  principal: Principal,
  scope: Scope,
): Refusal | undefined {
  if (scope === 'once') return undefined;
  if (!grantsApply(approval.source)) {
    return new Refusal('SCOPE_NOT_ALLOWED', `${approval.pause_reason}, so each call needs its own approval.`);
  }
  if (scope === 'always' && !atLeast(principal.role, 'admin')) {
    return new Refusal('FORBIDDEN', 'A standing approval needs the admin role or higher.');
  }
  return undefined;
}

const ACTIONS: Action[] = ['approve', 'edit', 'reject', 'respond', 'cancel'];
const SCOPES: Scope[] = ['once', 'session', 'always'];

type Entitlement = Pick<Approval, 'allowed_actions' | 'allowed_scopes' | 'not_allowed'>;

/** The same checks as a decision meets, asked ahead, so that no client has to repeat a rule. */
export function entitlementOf(approval: ApprovalState, principal: Principal): Entitlement {
  const not_allowed: Entitlement['not_allowed'] = {};
  if (approval.status !== 'pending') return { allowed_actions: [], allowed_scopes: [], not_allowed };

  const barred = refuseDecider(approval, principal);
  const passes = (choice: Action | Scope, refusal: Refusal | undefined) => {
    if (refusal) not_allowed[choice] = refusal.detail;
    return !refusal;
  };
  return {
    allowed_actions: ACTIONS.filter((action) =>
      passes(action, barred ?? refuseAction(approval, principal, action)),
    ),
    allowed_scopes: SCOPES.filter((scope) =>
      passes(scope, barred ?? refuseScope(approval, principal, scope)),
    ),
    not_allowed,
  };
}
