import { sql } from 'kysely';
import { sha256Hex } from '#core/hash.ts';
import type { Json, JsonObject } from '#core/json/value.ts';
import { openApproval } from '#core/open-approval.ts';
import type { Principal } from '#core/principal.ts';
import { pauseRun } from '#core/run-flow.ts';
import type { Run, RunState } from '#core/run.ts';
import type { Verdict } from '#core/schema/verdict.ts';
import { saveApprovals, type Revised } from '../approvals/save.ts';
import { indexWords, type Searchable } from '../approvals/word-index.ts';
import { rowWriter } from '../db/insert-rows.ts';
import { prepared } from '../db/prepared.ts';
import type { CallRow, Tables } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { recordGrantUse } from '../grants/grants.ts';
import { newId } from '../ids.ts';
import { tallyCall } from '../insights/tally.ts';
import type { Gated, GatedInput } from './governance.ts';
import { saveRuns } from './rows.ts';
import { toCall } from './view.ts';

export interface PlannedCall extends GatedInput {
  outcome: CallRow['outcome'];
  grantId?: string;
  verdict: Verdict;
  fingerprint: string;
}

const schemaRows = new WeakMap<JsonObject, Tables['schemas']>();

/** A schema is stored once, by its hash, however many approvals keep a copy of it. */
export function schemaRow(schema: JsonObject): Tables['schemas'] {
  let row = schemaRows.get(schema);
  if (!row) {
    const doc = JSON.stringify(schema);
    schemaRows.set(schema, (row = { hash: sha256Hex(doc), doc }));
  }
  return row;
}

export const insertCalls = rowWriter('calls');

export function callRow(
  tenant_id: string,
  run: RunState,
  planned: Pick<PlannedCall, 'call' | 'pause' | 'outcome' | 'fingerprint' | 'grantId'>,
  position: number,
  now: number,
): CallRow {
  const { call, pause, outcome, fingerprint } = planned;
  return {
    run_id: run.id,
    tool_call_id: call.tool_call_id,
    tenant_id,
    agent_id: run.agent_id,
    turn: run.turn,
    position,
    tool: call.tool,
    outcome,
    source: pause?.source ?? null,
    require_approval: Number(call.require_approval ?? false),
    approval_id: null,
    grant_id: planned.grantId ?? null,
    schema_hash: null,
    fingerprint,
    created_at: now,
    claim_id: null,
    claimed_at: null,
    result_ok: null,
    result_at: null,
    result_output: null,
    args: JSON.stringify(call.args),
  };
}

/** Writes a new turn: its calls, an approval for each that pauses, and its checkpoint. Returns just that turn. */
export async function storeTurn(
  tx: Transaction,
  principal: Principal,
  gated: Gated,
  calls: PlannedCall[],
  checkpoint: Json | undefined,
): Promise<Run> {
  const { tenant_id } = principal;
  let run = { ...gated.run, turn: gated.run.turn + 1 };
  const batchSize = calls.filter(({ outcome }) => outcome === 'paused').length;
  let seq = batchSize > 0 ? ((await lastApproval(tx.db, {}))[0]?.seq ?? 0) : 0;
  const opened: (Revised & Searchable)[] = [];
  const schemas = new Set<Tables['schemas']>();

  const rows = calls.map((planned, position): CallRow => {
    const { call, pause, outcome, fingerprint } = planned;
    const row = callRow(tenant_id, run, planned, position, tx.now);
    if (!pause || outcome !== 'paused') return row;

    const schema = planned.schema && schemaRow(planned.schema);
    if (schema) schemas.add(schema);
    const { escalationShare } = gated;
    const { approval, events } = openApproval(
      { ...planned, id: newId('apr'), run, pause, batchSize, escalationShare },
      principal,
      tx.now,
    );
    const fixed = {
      seq: ++seq,
      tenant_id,
      fingerprint,
      payload_size: row.args.length + (schema?.doc.length ?? 0),
      wording: 0,
    };
    opened.push({ fixed, approval, proposed: call.args });
    for (const event of events) emit(tx, tenant_id, event);
    return { ...row, approval_id: approval.id, schema_hash: schema?.hash ?? null };
  });

  await insertCalls(tx.db, rows);
  for (const row of rows) tallyCall(tx, row);
  for (const { grant_id, run_id, tool, tool_call_id } of rows) {
    if (grant_id) await recordGrantUse(tx, principal, { grant_id, run_id, tool, tool_call_id });
  }
  if (checkpoint !== undefined) {
    await tx.db
      .insertInto('checkpoints')
      .values({ run_id: run.id, turn: run.turn, doc: JSON.stringify(checkpoint) })
      .execute();
  }
  for (const schema of schemas) await keepSchema(tx.db, schema);
  if (batchSize > 0) {
    await indexWords(tx, opened);
    await saveApprovals(tx, opened);
    const paused = pauseRun(run, batchSize);
    run = paused.run;
    for (const event of paused.events) emit(tx, tenant_id, event);
  }
  await saveRuns(tx.db, [{ tenantId: tenant_id, state: run }]);
  const approvals = new Map(opened.map(({ approval }) => [approval.tool_call_id, approval]));
  const views = rows.map((row) => toCall({ ...row, task_args: null }, approvals.get(row.tool_call_id)));
  return { ...run, checkpoint: checkpoint ?? null, calls: views };
}

const lastApproval = prepared((db) =>
  db.selectFrom('approvals').select('seq').orderBy('seq', 'desc').limit(sql.lit(1)),
);

const keepSchema = prepared((db, { hash, doc }: Tables['schemas']) =>
  db
    .insertInto('schemas')
    .values({ hash: sql`${hash}`, doc: sql`${doc}` })
    .onConflict((conflict) => conflict.doNothing()),
);
