import type { Approval, ApprovalState, BulkRequest, BulkResult, DecisionRequest } from '#core/approval.ts';
import { decide, takeBack } from '#core/decide.ts';
import { checkEdit } from '#core/edit.ts';
import type { Principal } from '#core/principal.ts';
import { Refusal } from '#core/refusal.ts';
import type { Transition } from '#core/transition.ts';
import type { Backend } from '../backend.ts';
import { batchedWrite } from '../db/batched.ts';
import type { Transaction } from '../db/transaction.ts';
import { found, notFound, unlessRefused } from '../refused.ts';
import { Ledger } from './ledger.ts';
import { getApproval, payloadsOf, toApproval } from './rows.ts';

type Rule = (approval: ApprovalState, now: number) => Transition | Refusal;

interface Step {
  principal: Principal;
  id: string;
  rule: Rule;
}

/** Each step succeeds or fails alone, and sees what those before it did. */
async function applySteps(tx: Transaction, steps: Step[]) {
  const ledger = new Ledger(tx);
  const entries = await ledger.load(steps.map(({ id }) => id));
  const outcomes: [id: string, Transition | Refusal][] = [];
  for (const { principal, id, rule } of steps) {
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

const applyStep = batchedWrite(async (tx, steps: Step[]) => {
  const outcomes = await applySteps(tx, steps);
  const applied = outcomes.filter(([, outcome]) => !(outcome instanceof Refusal));
  const payloads = await payloadsOf(
    tx.db,
    applied.map(([id]) => id),
  );
  return outcomes.map(([id, outcome]) => ({ outcome, payload: payloads.get(id) }));
});

async function applyToOne(backend: Backend, principal: Principal, id: string, rule: Rule): Promise<Approval> {
  const { outcome, payload } = await applyStep(backend, { principal, id, rule });
  return toApproval(unlessRefused(outcome).approval, found(payload, 'approval', id), principal);
}

async function applyToMany(
  backend: Backend,
  principal: Principal,
  ids: string[],
  rule: Rule,
): Promise<BulkResult> {
  const outcomes = await backend.write((tx) =>
    applySteps(
      tx,
      ids.map((id) => ({ principal, id, rule })),
    ),
  );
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
