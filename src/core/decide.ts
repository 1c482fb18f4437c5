import type { ApprovalState, Decision, DecisionRequest } from './approval.ts';
import type { CheckedEdit } from './edit.ts';
import {
  alreadyDecided,
  refuseAction,
  refuseDecider,
  refuseScope,
  uncheckedEdit,
  votersOf,
} from './entitlement.ts';
import { sha256Hex } from './hash.ts';
import type { JsonObject } from './json/value.ts';
import type { Principal } from './principal.ts';
import { Refusal } from './refusal.ts';
import type { ArgumentError } from './schema/verdict.ts';
import { isoTime, SECOND } from './time.ts';
import { actorOf, approvalEvent, resolve, type Transition } from './transition.ts';
import { HUMAN_TASK } from './workflow.ts';

/** An `edit` comes with the outcome of `checkEdit` in place of its raw arguments. */
export type Command = Omit<DecisionRequest, 'edited_args'> & { edit?: CheckedEdit };

/** Expects an approval whose deadlines up to `now` have been settled. */
export function decide(
  approval: ApprovalState,
  command: Command,
  principal: Principal,
  now: number,
): Transition | Refusal {
  const { edit, scope = 'once', hold_seconds = 0 } = command;
  const edits = edit && (edit.changed.length > 0 || edit.verdict.kind !== 'valid') ? edit : undefined;
  const action = command.action === 'edit' && !edits ? 'approve' : command.action;
  const feedback = command.feedback?.trim() ? command.feedback : undefined;

  const refusal =
    refuseDecider(approval, principal) ??
    refuseScope(approval, principal, scope) ??
    refuseUnseen(approval, command) ??
    refuseAction(approval, principal, action) ??
    (edits && refuseEdit(edits)) ??
    (action === 'approve' && !feedback ? refuseUnfilledTask(approval) : undefined);
  if (refusal) return refusal;

  const decision: Decision = {
    action,
    principal: principal.id,
    person_id: principal.person_id,
    name: principal.name,
    role: principal.role,
    at: isoTime(now),
    revision: approval.revision + (edits ? 1 : 0),
    feedback,
    scope: scope === 'once' ? undefined : scope,
    grant_days: command.grant_days,
    changed: edits?.changed,
  };
  if (hold_seconds === 0) return takeEffect(approval, decision, edits?.args, now);

  const until = isoTime(Math.min(now + Math.ceil(hold_seconds * SECOND), Date.parse(approval.expires_at)));
  return {
    approval: { ...approval, held: { ...decision, until, edited_args: edits?.args } },
    events: [approvalEvent(approval, 'approval.held', { action, until }, principal)],
  };
}

export function takeBack(approval: ApprovalState, principal: Principal): Transition | Refusal {
  const { held } = approval;
  if (approval.status !== 'pending') return alreadyDecided(approval);
  if (!held) return new Refusal('NOTHING_HELD', 'No decision on this is waiting to take effect.');
  if (held.person_id !== principal.person_id) {
    return new Refusal('FORBIDDEN', `Only ${held.name} can take this decision back.`);
  }
  return {
    approval: { ...approval, held: undefined },
    events: [approvalEvent(approval, 'approval.undone', { action: held.action }, principal)],
  };
}

const OUTCOMES = { reject: 'rejected', respond: 'responded', cancel: 'cancelled' } as const;

export function takeEffect(
  before: ApprovalState,
  decision: Decision,
  editedArgs: JsonObject | undefined,
  now: number,
): Transition {
  const { action, revision, role, feedback, scope, changed } = decision;
  const approval = { ...before, held: undefined, revision, decisions: [...before.decisions, decision] };
  if (editedArgs) Object.assign(approval, { edited_args: editedArgs, args_errors: undefined });
  approval.approvals_so_far = votersOf(approval).length;

  const args_sha256 = editedArgs && sha256Hex(JSON.stringify(editedArgs));
  const data = { action, revision, role, feedback, scope, changed, args_sha256 };
  const events = [approvalEvent(approval, 'approval.decide', data, actorOf(decision))];

  if (action !== 'approve' && action !== 'edit')
    return { ...resolve(approval, OUTCOMES[action], now, events), decision };
  if (approval.approvals_so_far < approval.required_approvals) return { approval, events, decision };
  return { ...resolve(approval, 'approved', now, events), decision };
}

/** Nobody approves arguments that they have not seen. */
function refuseUnseen(approval: ApprovalState, { action, revision = 1, edit }: Command): Refusal | undefined {
  if (action !== 'approve' && action !== 'edit') return undefined;
  if (revision === approval.revision && (!edit || edit.revision === revision)) return undefined;
  const editor = approval.decisions.findLast((decision) => decision.action === 'edit');
  const detail = editor
    ? `${editor.name} edited the arguments. Read revision ${approval.revision} and decide on that.`
    : `The arguments are at revision ${approval.revision}, not ${revision}.`;
  return new Refusal('STALE_REVISION', detail, { revision: approval.revision });
}

function refuseEdit({ verdict }: CheckedEdit): Refusal | undefined {
  if (verdict.kind === 'unchecked') return uncheckedEdit(verdict.reason);
  return verdict.kind === 'invalid' ? invalidArgs('The edit is not valid', verdict.errors) : undefined;
}

/** A bare approve would hand the run an output that the task's own schema rejects. */
function refuseUnfilledTask({ tool, args_errors }: ApprovalState): Refusal | undefined {
  return tool === HUMAN_TASK && args_errors
    ? invalidArgs("The task's form is not filled in", args_errors)
    : undefined;
}

function invalidArgs(summary: string, errors: ArgumentError[]): Refusal {
  const [first] = errors;
  const cause = first ? `: ${[first.path, first.message].filter(Boolean).join(' – ')}` : '.';
  return new Refusal('INVALID_ARGS', summary + cause, { errors });
}
