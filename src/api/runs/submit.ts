import { grantsApply } from '#core/gate.ts';
import { sha256Hex } from '#core/hash.ts';
import { canonicalJson } from '#core/json/value.ts';
import type { Principal } from '#core/principal.ts';
import { refuseEnded } from '#core/run-flow.ts';
import type { CallInput, Run, RunState, TurnInput } from '#core/run.ts';
import type { Verdict } from '#core/schema/verdict.ts';
import type { Backend } from '../backend.ts';
import type { Transaction } from '../db/transaction.ts';
import { grantsFor } from '../grants/grants.ts';
import { refuse, unlessRefused } from '../refused.ts';
import { gateTurn, type Gated, type GatedInput } from './governance.ts';
import { refuseBusy, requireNoPause } from './lifecycle.ts';
import { getRunState } from './rows.ts';
import { storeTurn, type PlannedCall } from './store-turn.ts';
import { viewRun } from './view.ts';

type Checked = GatedInput & Pick<PlannedCall, 'verdict' | 'fingerprint'>;

/**
 * The gate and the schema checks run first, outside the write lock. The transaction then makes sure that
 * the governance they used still stands, and starts over if it does not.
 */
export async function writeGated(
  backend: Backend,
  tenantId: string,
  run: RunState,
  inputs: CallInput[],
  job: (tx: Transaction, gated: Gated, calls: Checked[]) => Promise<Run>,
): Promise<Run> {
  for (;;) {
    const early = await gateTurn(backend.db, tenantId, run, inputs);
    const calls = await Promise.all(early.calls.map((call) => checkCall(backend, tenantId, call)));

    const answer = await backend.write(async (tx) => {
      const gated = await gateTurn(tx.db, tenantId, run, inputs);
      const stands =
        gated.governanceVersion === early.governanceVersion ||
        JSON.stringify(gated.calls) === JSON.stringify(early.calls);
      return stands ? job(tx, gated, calls) : undefined;
    });
    if (answer) return answer;
  }
}

export async function submitTurn(
  backend: Backend,
  principal: Principal,
  runId: string,
  turn: TurnInput,
  only?: string[],
): Promise<Run> {
  const tenantId = principal.tenant_id;
  const before = await getRunState(backend.db, tenantId, runId);
  return writeGated(backend, tenantId, before, turn.calls, async (tx, gated, calls) => {
    const run = await getRunState(tx.db, tenantId, runId);
    const fresh = await withoutRepeats(tx, run, calls);
    if (fresh.length === 0) return viewRun(tx.db, run, only);
    const planned = await plan(tx, tenantId, run, fresh);
    const stored = await storeTurn(tx, principal, { ...gated, run }, planned, turn.checkpoint);
    const isAllAskedFor = stored.turn === 1 || only?.length === fresh.length;
    return isAllAskedFor ? stored : viewRun(tx.db, stored, only);
  });
}

async function checkCall({ checkArguments }: Backend, tenantId: string, input: GatedInput): Promise<Checked> {
  const { call, pause, schema } = input;
  const verdict: Verdict = pause && schema ? await checkArguments(schema, call.args) : { kind: 'valid' };
  return { ...input, verdict, fingerprint: fingerprintOf(tenantId, call) };
}

/** Equal for the same call in the same tenant, and for no other. */
function fingerprintOf(tenantId: string, { tool, args, input_schema }: CallInput): string {
  return sha256Hex(canonicalJson([tenantId, tool, args, input_schema ?? null]));
}

export async function withoutRepeats(
  { db }: Transaction,
  run: RunState,
  calls: Checked[],
): Promise<Checked[]> {
  if (run.turn === 0) return calls;
  const rows = await db
    .selectFrom('calls')
    .select(['tool_call_id', 'fingerprint', 'require_approval'])
    .where('run_id', '=', run.id)
    .where(
      'tool_call_id',
      'in',
      calls.map(({ call }) => call.tool_call_id),
    )
    .execute();
  const stored = new Map(rows.map((row) => [row.tool_call_id, row]));

  return calls.filter(({ call, fingerprint }) => {
    const before = stored.get(call.tool_call_id);
    if (
      before &&
      (before.fingerprint !== fingerprint ||
        before.require_approval !== Number(call.require_approval ?? false))
    ) {
      refuse(
        'CONFLICT',
        `Call ${JSON.stringify(call.tool_call_id)} was submitted before with other content.`,
      );
    }
    return !before;
  });
}

/** Grants are consulted after the gate, so a newer policy beats them. */
export async function plan(
  tx: Transaction,
  tenantId: string,
  run: RunState,
  calls: Checked[],
  mayPause = true,
): Promise<PlannedCall[]> {
  unlessRefused(refuseEnded(run));
  if (run.status === 'waiting_approval') refuseBusy(run.id);

  const grantable = calls.filter(({ pause }) => pause && grantsApply(pause.source));
  const grants = await grantsFor(tx, tenantId, run, [...new Set(grantable.map(({ call }) => call.tool))]);
  const planned = calls.map((checked): PlannedCall => {
    const grantId = grantable.includes(checked) ? grants.get(checked.call.tool) : undefined;
    const outcome = !checked.pause || grantId ? 'allowed' : run.resumable ? 'paused' : 'denied';
    return { ...checked, grantId, outcome };
  });

  if (planned.some(({ outcome }) => outcome === 'paused')) {
    if (!mayPause) refuse('WOULD_PAUSE', 'This turn needs approval, and was sent with may_pause: false.');
    await requireNoPause(tx, tenantId, run.session_id);
  }
  return planned;
}
