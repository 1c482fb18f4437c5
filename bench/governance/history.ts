import { applyConfig } from '#api/agents/apply-config.ts';
import { loadGovernance } from '#api/agents/stored-governance.ts';
import { approvalRow } from '#api/approvals/rows.ts';
import { saveApprovals, type Revised } from '#api/approvals/save.ts';
import type { Backend } from '#api/backend.ts';
import { perStatement } from '#api/db/chunks.ts';
import type { CallRow, GrantRow } from '#api/db/tables.ts';
import { emit, type Transaction } from '#api/db/transaction.ts';
import { grantRow } from '#api/grants/grants.ts';
import { newId } from '#api/ids.ts';
import { tallyApproval, tallyCall, tallyRun } from '#api/insights/tally.ts';
import { newRun } from '#api/runs/lifecycle.ts';
import { saveRuns, type TenantRun } from '#api/runs/rows.ts';
import type { Decision } from '#core/approval.ts';
import { takeEffect } from '#core/decide.ts';
import type { NewEvent } from '#core/event.ts';
import { gate } from '#core/gate.ts';
import { gateInput, type Governance } from '#core/governance.ts';
import { grantFrom } from '#core/grant.ts';
import { openApproval } from '#core/open-approval.ts';
import { countResolved, endRun, pauseRun } from '#core/run-flow.ts';
import { DAY, isoTime, MINUTE } from '#core/time.ts';
import { approvalEvent } from '#core/transition.ts';
import { seededRandom, type Random } from '#mocks/tenant/random.ts';
import { DEFAULT_TENANT as TENANT, operatorIn } from '#server/access/operator.ts';

const DAYS = 90;
const PEOPLE = 20;
const RUNS_PER_COMMIT = 500;
/** The share of the history, at its end, whose runs are still waiting. */
const WAITING_SHARE = 0.005;
const ARGS = { order_id: 'ord_1001', amount: 12_900, reason: 'The parcel arrived damaged.' };
const AGENT = { id: 'apikey:agents', name: 'Agents' };

const toolOf = (agent: number, tool: number) => `service${agent}.tool${tool}`;
const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Eight agents with eight tools each, of which the first runs freely. */
export const CONFIG = {
  persistent_state: true,
  tools: range(64).map((index) => ({
    name: toolOf(index >> 3, index % 8),
    hitl_requirement: index % 8 === 0 ? 'never' : 'default_on',
    input_schema: { type: 'object' },
  })),
  policies: range(8).map((agent) => ({ name: `Policy ${agent}`, tool_pattern: toolOf(agent, 7) })),
  agents: range(8).map((agent) => ({
    name: `agent${agent}`,
    tools: range(8).map((tool) => toolOf(agent, tool)),
  })),
};

interface Batch {
  tx: Transaction;
  runs: TenantRun[];
  calls: CallRow[];
  approvals: Revised[];
  grants: GrantRow[];
}

/**
 * Writes 90 days of runs until the log has `events` entries. The rules and the storage are the product's own,
 * without the requests between them, which would take many minutes.
 */
export async function writeHistory(backend: Backend, events: number): Promise<void> {
  await applyConfig(backend, operatorIn(TENANT), JSON.stringify(CONFIG), false);
  const governance = await loadGovernance(backend.db, TENANT);
  const [random, end] = [seededRandom(1), backend.now() - 30 * MINUTE];
  let [written, seq] = [0, 0];

  while (written < events) {
    await backend.write(async (tx) => {
      const batch: Batch = { tx, runs: [], calls: [], approvals: [], grants: [] };
      const left = () => (events - written - tx.deferred.events.length) / events;
      while (batch.runs.length < RUNS_PER_COMMIT && left() > 0) {
        const at = Math.round(end - left() * DAYS * DAY);
        playRun(batch, governance, random, { seq: ++seq, at, waits: left() < WAITING_SHARE });
      }
      written += tx.deferred.events.length;
      for (const runs of perStatement(batch.runs)) await saveRuns(tx.db, runs);
      for (const calls of perStatement(batch.calls)) await tx.db.insertInto('calls').values(calls).execute();
      for (const grants of perStatement(batch.grants))
        await tx.db.insertInto('grants').values(grants).execute();
      await saveApprovals(tx, batch.approvals);
    });
  }
}

/** One turn of a free call and a gated one. One decision in twenty also grants the session. */
function playRun(
  batch: Batch,
  governance: Governance,
  random: Random,
  { seq, at, waits }: { seq: number; at: number; waits: boolean },
): void {
  const { tx } = batch;
  const agent = random.int(0, 7);
  const started = { ...newRun(newId('run'), { agent_id: `agent${agent}` }, at), turn: 1 };
  const call = { tool_call_id: 'gated', tool: toolOf(agent, random.int(1, 7)), args: ARGS };
  const pause = gate(gateInput(governance, started.agent_id, call.tool));
  if (!pause) throw new Error(`${call.tool} should pause.`);
  const log = (time: number, events: NewEvent[]) => events.forEach((event) => emit(tx, TENANT, event, time));

  const terms = { batchSize: 1, escalationShare: 0.5, verdict: { kind: 'valid' } } as const;
  const opened = openApproval({ ...terms, id: newId('apr'), run: started, call, pause }, AGENT, at);
  const paused = pauseRun(started, 1);
  log(at, [...opened.events, ...paused.events]);
  tallyRun(tx, TENANT, started, 'started');

  const free: CallRow = {
    run_id: started.id,
    tool_call_id: 'free',
    tenant_id: TENANT,
    agent_id: started.agent_id,
    turn: 1,
    position: 0,
    tool: toolOf(agent, 0),
    outcome: 'allowed',
    source: null,
    require_approval: 0,
    approval_id: null,
    grant_id: null,
    schema_hash: null,
    fingerprint: started.id,
    created_at: at,
    claim_id: null,
    claimed_at: null,
    result_ok: null,
    result_at: null,
    result_output: null,
    args: JSON.stringify(ARGS),
  };
  const gated = { ...free, ...call, args: free.args, position: 1, source: pause.source };
  batch.calls.push(free, { ...gated, outcome: 'paused', approval_id: opened.approval.id });
  for (const row of batch.calls.slice(-2)) tallyCall(tx, row);

  const fixed = {
    seq,
    tenant_id: TENANT,
    fingerprint: started.id,
    payload_size: free.args.length,
    wording: 0,
  };
  if (waits) {
    batch.approvals.push({ fixed, approval: opened.approval });
    batch.runs.push({ tenantId: TENANT, state: paused.run });
    return;
  }

  tallyApproval(tx, approvalRow(fixed, opened.approval), opened.approval);
  const later = at + random.int(5000, 20 * MINUTE);
  const decision = decisionAt(later, random);
  const decided = takeEffect(opened.approval, decision, decision.changed && { ...ARGS, amount: 1 }, later);
  const { approval } = decided;
  const grant = grantFrom(approval, decision, later);
  if (grant) batch.grants.push(grantRow(TENANT, { id: newId('gnt'), ...grant }));
  const resumed = countResolved(paused.run);
  const ended = endRun(resumed.run, { status: 'completed' }, AGENT, later);
  const execution = approval.status === 'approved' ? (['call.claimed', 'call.finished'] as const) : [];
  log(later, [
    ...decided.events,
    ...resumed.events,
    ...execution.map((action) => approvalEvent(approval, action, { tool_call_id: 'gated' }, AGENT)),
    ...ended.events,
  ]);
  tallyRun(tx, TENANT, started, 'completed');
  batch.approvals.push({ fixed, approval });
  batch.runs.push({ tenantId: TENANT, state: ended.run });
}

function decisionAt(at: number, random: Random): Decision {
  const [person, roll] = [`person${random.int(1, PEOPLE)}`, random.int(1, 20)];
  const by = {
    principal: person,
    person_id: person,
    name: person,
    role: 'reviewer',
    at: isoTime(at),
  } as const;
  if (roll <= 2) return { ...by, action: 'reject', revision: 1, feedback: 'Offer a replacement first.' };
  if (roll <= 4) return { ...by, action: 'edit', revision: 2, changed: ['/amount'] };
  return { ...by, action: 'approve', revision: 1, scope: roll === 5 ? 'session' : 'once' };
}
