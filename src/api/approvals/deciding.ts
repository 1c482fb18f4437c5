import type { Approval, ApprovalState, BulkRequest, BulkResult, DecisionRequest } from '#core/approval.ts';
import { decide, takeBack } from '#core/decide.ts';
import { checkEdit } from '#core/edit.ts';
import type { Principal } from '#core/principal.ts';
import { Refusal } from '#core/refusal.ts';
import type { Transition } from '#core/transition.ts';
import type { Backend } from '../backend.ts';
import type { Transaction } from '../db/transaction.ts';
import { notFound, unlessRefused } from '../refused.ts';
import { Ledger } from './ledger.ts';
import { getApproval } from './rows.ts';

type Rule = (approval: ApprovalState, now: number) => Transition | Refusal;

/** Each approval succeeds or fails alone. */
async function applyToEach(tx: Transaction, principal: Principal, ids: string[], rule: Rule) {
  const ledger = new Ledger(tx);
  const entries = await ledger.load(ids);
  const outcomes: [id: string, Transition | Refusal][] = [];
  for (const id of ids) {
    const entry = entries.get(id);
    const outcome =
      entry?.fixed.tenant_id === principal.tenant_id
        ? rule(entry.approval, tx.now)
        : notFound('approval', id);
    if (entry && !(outcome instanceof Refusal)) await ledger.apply(entry, outcome, tx.now);
    outcomes.push([id, outcome]);
  }
  await ledger.save();
  return outcomes;
}

function applyToOne(backend: Backend, principal: Principal, id: string, rule: Rule): Promise<Approval> {
  return backend.write(async (tx) => {
    for (const [, outcome] of await applyToEach(tx, principal, [id], rule)) unlessRefused(outcome);
    return getApproval(tx.db, principal, id);
  });
}

async function applyToMany(
  backend: Backend,
  principal: Principal,
  ids: string[],
  rule: Rule,
): Promise<BulkResult> {
  const outcomes = await backend.write((tx) => applyToEach(tx, principal, ids, rule));
  return {
    results: outcomes.map(([id, outcome]) =>
      outcome instanceof Refusal
        ? { id, ok: false, error: outcome.code, detail: outcome.detail }
        : { id, ok: true, terminal: outcome.approval.status !== 'pending' },
    ),
  };
}

export async function decideOne(
  backend: Backend,
  principal: Principal,
  id: string,
  request: DecisionRequest,
): Promise<Approval> {
  const { edited_args, ...command } = request;
  // A held edit that has come due changes what this one is compared with.
  if (edited_args) await backend.settle();
  const edit =
    edited_args &&
    (await checkEdit(await getApproval(backend.db, principal, id), edited_args, backend.checkArguments));
  return applyToOne(backend, principal, id, (approval, now) =>
    decide(approval, { ...command, edit }, principal, now),
  );
}

export function decideMany(
  backend: Backend,
  principal: Principal,
  { ids, revisions, ...command }: BulkRequest,
): Promise<BulkResult> {
  return applyToMany(backend, principal, ids, (approval, now) =>
    decide(approval, { ...command, revision: revisions?.[approval.id] }, principal, now),
  );
}

export function takeBackOne(backend: Backend, principal: Principal, id: string): Promise<Approval> {
  return applyToOne(backend, principal, id, (approval) => takeBack(approval, principal));
}

export function takeBackMany(backend: Backend, principal: Principal, ids: string[]): Promise<BulkResult> {
  return applyToMany(backend, principal, ids, (approval) => takeBack(approval, principal));
}
