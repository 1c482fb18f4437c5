import { useEffect, useMemo, useState } from 'react';
import { fromPointer, toPointer, valueAt } from '#core/json/pointer.ts';
import { sameJson, type JsonObject } from '#core/json/value.ts';
import { protectEdit } from '#core/schema/protected.ts';
import type { ArgumentError, Verdict } from '#core/schema/verdict.ts';
import { browserSchemaChecker } from '../schema-checker.ts';
import type { EditDraft } from './draft.ts';

const PAUSE_MS = 250;

const checkArguments = browserSchemaChecker();

/** The errors that were found in `then` and whose value is still the same. */
export function stillStanding(errors: ArgumentError[], then: JsonObject, now: JsonObject): ArgumentError[] {
  return errors.filter(({ path }) =>
    sameJson(valueAt(then, fromPointer(path)), valueAt(now, fromPointer(path))),
  );
}

/** What the draft would send, and what is wrong with it. The schema is consulted at each pause in typing. */
export function useCheckedEdit(schema: JsonObject | null, draft: EditDraft) {
  const { args, errors: refused } = useMemo(
    () => protectEdit(schema, draft.base, draft.args),
    [schema, draft.base, draft.args],
  );
  const [last, setLast] = useState<{ args: JsonObject; verdict: Verdict }>();

  const check = useMemo(
    () => async (): Promise<Verdict> => {
      const verdict: Verdict = schema ? await checkArguments(schema, args) : { kind: 'valid' };
      setLast({ args, verdict });
      return verdict;
    },
    [schema, args],
  );
  useEffect(() => {
    const timer = setTimeout(check, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [check]);

  const unreadable = draft.typed.flatMap(({ path, problem }) =>
    problem ? { path: toPointer(path), message: problem } : [],
  );
  if (draft.json?.problem) unreadable.push({ path: '', message: draft.json.problem });
  const invalid = last?.verdict.kind === 'invalid' ? stillStanding(last.verdict.errors, last.args, args) : [];
  return {
    args,
    check,
    unreadable,
    refused,
    invalid: invalid.filter(({ path }) => !unreadable.some((error) => error.path === path)),
    unchecked: last?.verdict.kind === 'unchecked' ? last.verdict.reason : undefined,
  };
}
