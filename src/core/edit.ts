import type { Approval } from './approval.ts';
import { changedPaths } from './json/changed-paths.ts';
import type { JsonObject } from './json/value.ts';
import { protectEdit } from './schema/protected.ts';
import type { CheckArguments, Verdict } from './schema/verdict.ts';

const MAX_RECORDED_CHANGES = 50;

export interface CheckedEdit {
  /** The revision that it was compared with. */
  revision: number;
  args: JsonObject;
  changed: string[];
  verdict: Verdict;
}

type Editable = Pick<Approval, 'revision' | 'edited_args' | 'requested_action' | 'schema_error'>;

/** The arguments that run if it is approved now. */
export function currentArgs(approval: Pick<Approval, 'edited_args' | 'requested_action'>): JsonObject {
  return approval.edited_args ?? approval.requested_action.args;
}

/** Done ahead of `decide`, so that a slow schema holds up no transaction. */
export async function checkEdit(
  approval: Editable,
  edited: JsonObject,
  check: CheckArguments,
): Promise<CheckedEdit> {
  const { schema } = approval.requested_action;
  const current = currentArgs(approval);
  const untouched = {
    revision: approval.revision,
    args: current,
    changed: [],
    verdict: { kind: 'valid' },
  } satisfies CheckedEdit;
  if (changedPaths(current, edited).length === 0) return untouched;

  const { args, errors } = protectEdit(schema, current, edited);
  const changed = changedPaths(current, args).slice(0, MAX_RECORDED_CHANGES);
  if (errors.length > 0) return { ...untouched, args, changed, verdict: { kind: 'invalid', errors } };
  if (changed.length === 0) return untouched;
  const verdict = schema && !approval.schema_error ? await check(schema, args) : untouched.verdict;
  return { ...untouched, args, changed, verdict };
}
