import { sql } from 'kysely';
import * as z from 'zod';
import { approvalStateSchema, type ApprovalState } from '#core/approval.ts';
import { eventSchema } from '#core/event.ts';
import { jsonField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { feedbackOf } from '#core/run-flow.ts';
import { readDoc } from '../db/documents.ts';
import type { Db } from '../db/tables.ts';
import { eventsOfRun, toEvent } from '../events/log.ts';
import { found } from '../refused.ts';

const SIMILAR_SAMPLE = 30;
const MAX_DUPLICATES = 5;
const MAX_REASONS = 5;

const relatedSchema = approvalStateSchema.pick({
  id: true,
  display_name: true,
  agent_id: true,
  status: true,
  created_at: true,
});

export const contextSchema = z.object({
  activity: z.array(eventSchema).describe("This approval's events and its run's"),
  output: jsonField.optional().describe("The tool's reported result"),
  batch: z.array(relatedSchema).describe('The other approvals of its turn'),
  duplicates: z.array(relatedSchema).describe('Recent approvals of the same tool with the same arguments'),
  similar: z
    .object({ approved: z.int(), edited: z.int(), declined: z.int(), expired: z.int() })
    .describe('How the latest approvals of this tool ended'),
  decline_reasons: z.array(z.string()).describe('Feedback lately given when declining this tool'),
});

export type ApprovalContext = z.infer<typeof contextSchema>;

function related({ id, display_name, agent_id, status, created_at }: ApprovalState) {
  return { id, display_name, agent_id, status, created_at };
}

/** What helps to judge an approval but is no part of it. */
export async function contextOf(db: Db, { tenant_id }: Principal, id: string): Promise<ApprovalContext> {
  const approvals = db.selectFrom('approvals').select('doc').where('tenant_id', '=', tenant_id);
  const row = found(
    await approvals.select('fingerprint').where('id', '=', id).executeTakeFirst(),
    'approval',
    id,
  );
  const { run_id, tool_call_id, tool, turn, batch_size } = readDoc<ApprovalState>(row.doc);

  const others = approvals.where('id', '<>', id);
  // A run and a fingerprint are one tenant's already, and naming it would lead the planner to its index.
  const anyOthers = db.selectFrom('approvals').select('doc').where('id', '<>', id);
  const states = async (query: typeof others) =>
    (await query.execute()).map(({ doc }) => readDoc<ApprovalState>(doc));
  const calls = db.selectFrom('calls').where('run_id', '=', run_id);

  const batch =
    batch_size > 1
      ? await states(
          anyOthers.where('id', 'in', calls.select('approval_id').where('turn', '=', turn)).orderBy('id'),
        )
      : [];
  const duplicates = await states(
    anyOthers.where('fingerprint', '=', row.fingerprint).orderBy('seq', 'desc').limit(MAX_DUPLICATES),
  );
  const similar = await states(
    others
      .where('open', '=', sql.lit(0))
      .where('tool', '=', tool)
      .orderBy('ends_at', 'desc')
      .limit(SIMILAR_SAMPLE),
  );
  const events = await eventsOfRun(db, tenant_id, run_id)
    .selectAll()
    .where((event) =>
      event('approval_id', '=', id).or('action', 'in', ['run.completed', 'run.failed', 'run.cancelled']),
    )
    .execute();
  const { result_output } = await calls
    .select('result_output')
    .where('tool_call_id', '=', tool_call_id)
    .executeTakeFirstOrThrow();

  const declined = similar.filter(({ status }) => status === 'rejected' || status === 'responded');
  const approved = similar.filter(({ status }) => status === 'approved');
  const edited = approved.filter(({ revision }) => revision > 1).length;
  const reasons = declined
    .filter(({ status }) => status === 'rejected')
    .flatMap((approval) => feedbackOf(approval) ?? []);
  return {
    activity: events.sort((a, b) => a.seq - b.seq).map(toEvent),
    output: result_output === null ? undefined : readDoc(result_output),
    batch: batch.map(related),
    duplicates: duplicates.map(related),
    similar: {
      approved: approved.length - edited,
      edited,
      declined: declined.length,
      expired: similar.filter(({ status }) => status === 'expired').length,
    },
    decline_reasons: [...new Set(reasons)].slice(0, MAX_REASONS),
  };
}
