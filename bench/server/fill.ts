import { saveApprovals, type Revised } from '#api/approvals/save.ts';
import { indexWords, type Searchable } from '#api/approvals/word-index.ts';
import type { Backend } from '#api/backend.ts';
import type { CallRow } from '#api/db/tables.ts';
import { emit } from '#api/db/transaction.ts';
import { newId } from '#api/ids.ts';
import { newRun } from '#api/runs/lifecycle.ts';
import { saveRuns, type TenantRun } from '#api/runs/rows.ts';
import { callRow, insertCalls, schemaRow } from '#api/runs/store-turn.ts';
import { decide } from '#core/decide.ts';
import { gate } from '#core/gate.ts';
import type { JsonObject } from '#core/json/value.ts';
import { openApproval } from '#core/open-approval.ts';
import { Refusal } from '#core/refusal.ts';
import { pauseRun } from '#core/run-flow.ts';
import { toolInputSchema } from '#core/tool.ts';
import { DAY, HOUR } from '#core/time.ts';
import { AGENT_IDS, EVERYDAY_TOOLS, exampleCall, TOOLS } from '#mocks/tenant/catalog.ts';
import { seededRandom } from '#mocks/tenant/random.ts';
import { DEFAULT_TENANT as TENANT, operatorIn } from '#server/access/operator.ts';

const PER_COMMIT = 2000;
const BY = operatorIn(TENANT);

export interface Waiting {
  id: string;
  runId: string;
  seq: number;
}

const tools = new Map(
  Object.entries(TOOLS).map(([name, { output: _output, example: _example, ...input }]) => [
    name,
    { ...toolInputSchema.parse(input), name },
  ]),
);

/**
 * Stores the demo's everyday calls, each in a run of its own and with a reference that no other has: `ended`
 * ones over 90 days, then `pending` ones. It uses the product's rules and storage without the requests between.
 */
export async function fill(backend: Backend, ended: number, pending: number): Promise<Waiting[]> {
  const [random, now, waiting] = [seededRandom(1), backend.now(), [] as Waiting[]];
  const schemas = [...tools.values()].map((tool) => schemaRow(tool.input_schema));
  await backend.write(({ db }) =>
    db
      .insertInto('schemas')
      .values(schemas)
      .onConflict((same) => same.doNothing())
      .execute(),
  );

  for (let seq = 0; seq < ended + pending;) {
    await backend.write(async (tx) => {
      const [runs, calls, approvals]: [TenantRun[], CallRow[], (Revised & Searchable)[]] = [[], [], []];
      while (runs.length < PER_COMMIT && seq < ended + pending) {
        const waits = ++seq > ended;
        const age = waits
          ? (HOUR * (ended + pending - seq)) / pending
          : DAY + (90 * DAY * (ended - seq)) / ended;
        const at = Math.round(now - age);
        const agent_id = random.pick(AGENT_IDS);
        const example = exampleCall(random.pick(EVERYDAY_TOOLS[agent_id]), random);
        const args: JsonObject = { ...example.args, reference: `ref_${referenceOf(seq)}` };
        const call = { ...example, args, tool_call_id: 'c0' };
        const tool = tools.get(call.tool);
        const pause = gate({
          name: call.tool,
          agentId: agent_id,
          tool,
          config: {},
          policies: [],
          requireApproval: true,
        });
        if (!tool || !pause) throw new Error(`${call.tool} should pause.`);

        const run = { ...newRun(newId('run'), { agent_id }, at), turn: 1 };
        const planned = {
          call,
          pause,
          outcome: 'paused',
          fingerprint: run.id,
          displayName: tool.display_name,
        } as const;
        const terms = {
          id: newId('apr'),
          run,
          batchSize: 1,
          escalationShare: 0.5,
          verdict: { kind: 'valid' },
        } as const;
        const opened = openApproval({ ...planned, ...terms }, BY, at);
        const action = random.int(1, 10) === 1 ? 'reject' : 'approve';
        const latest = waits ? opened : decide(opened.approval, { action }, BY, at + random.int(1, HOUR));
        if (latest instanceof Refusal) throw new Error(latest.detail);

        const schema = schemaRow(tool.input_schema);
        const row = {
          ...callRow(TENANT, run, planned, 0, at),
          approval_id: terms.id,
          schema_hash: schema.hash,
        };
        const payload_size = row.args.length + schema.doc.length;
        const fixed = { seq, tenant_id: TENANT, fingerprint: run.id, payload_size, wording: 0 };
        calls.push(row);
        approvals.push({ fixed, approval: latest.approval, proposed: args });
        runs.push({
          tenantId: TENANT,
          state: waits ? pauseRun(run, 1).run : { ...run, status: 'completed' },
        });
        for (const event of latest.events.slice(-1)) emit(tx, TENANT, event, at);
        if (waits) waiting.push({ id: terms.id, runId: run.id, seq });
      }
      await saveRuns(tx.db, runs);
      await insertCalls(tx.db, calls);
      await indexWords(tx, approvals);
      await saveApprovals(tx, approvals);
    });
  }
  return waiting;
}

/** Eight digits that differ for every `seq`, in no order. */
export const referenceOf = (seq: number) => String(10_000_000 + ((seq * 7_368_787) % 90_000_000));
