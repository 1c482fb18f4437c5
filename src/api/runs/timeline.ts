import { sql } from 'kysely';
import * as z from 'zod';
import { approvalStateSchema, type ApprovalState } from '#core/approval.ts';
import { nameField, objectField, pageOf, pageQuery, timeField } from '#core/fields.ts';
import { hasEnded } from '#core/run-flow.ts';
import { callSchema, runStateSchema } from '#core/run.ts';
import { isoTime } from '#core/time.ts';
import { readDoc } from '../db/documents.ts';
import { countOf } from '../db/paging.ts';
import type { Db } from '../db/tables.ts';
import { eventsOfRun } from '../events/log.ts';
import { getRunState } from './rows.ts';
import { callsOf, statusOf } from './view.ts';

const INLINE_BYTES = 16 * 1024;

export const timelineQuery = pageQuery.extend({
  cursor: z.coerce.number().int().min(0).max(1e9).default(0),
  tool_call_id: nameField.optional().describe('Only this call, with its values however large they are'),
});

const stepSchema = callSchema.omit({ feedback: true, approval_id: true }).extend({
  created_at: timeField,
  result_at: timeField.optional(),
  args: objectField.optional().describe('Left out, with the output and any edit, where they are large'),
  approval: approvalStateSchema.optional(),
});

export const timelineSchema = pageOf(stepSchema).extend({
  run: runStateSchema,
  ended_by: z.string().optional(),
});

export type Timeline = z.infer<typeof timelineSchema>;
export type TimelineStep = z.infer<typeof stepSchema>;

/** A run's calls in order, each with all that happened to it. */
export async function runTimeline(
  db: Db,
  tenantId: string,
  id: string,
  { limit, cursor, tool_call_id }: z.infer<typeof timelineQuery>,
): Promise<Timeline> {
  const run = await getRunState(db, tenantId, id);
  const all = db.selectFrom('calls').where('run_id', '=', id);
  const own = tool_call_id ? all.where('tool_call_id', '=', tool_call_id) : all;
  const page = own.select('tool_call_id').orderBy('turn').orderBy('position').limit(limit).offset(cursor);

  const size = sql`octet_length(args) + coalesce(octet_length(result_output), 0) + coalesce(octet_length(doc), 0)`;
  const ifSmall = (column: 'args' | 'result_output') =>
    (tool_call_id
      ? sql.ref(column)
      : sql`case when ${size} <= ${sql.lit(INLINE_BYTES)} then ${sql.ref(column)} end`
    )
      .$castTo<string | null>()
      .as(column);
  const rows = await callsOf(db, id)
    .select(['calls.tool_call_id', 'calls.tool', 'calls.created_at', 'turn', 'outcome', 'source', 'grant_id'])
    .select(['claimed_at', 'result_ok', 'result_at', 'doc', ifSmall('args'), ifSmall('result_output')])
    .where('calls.tool_call_id', 'in', page)
    .orderBy('turn')
    .orderBy('position')
    .execute();

  const timeOf = (at: number | null) => (at === null ? undefined : isoTime(at));
  const items = rows.map((row): TimelineStep => {
    const approval = row.doc === null ? undefined : readDoc<ApprovalState>(row.doc);
    return {
      tool_call_id: row.tool_call_id,
      tool: row.tool,
      turn: row.turn,
      status: statusOf(row.outcome, approval),
      source: row.source,
      grant_id: row.grant_id ?? undefined,
      created_at: isoTime(row.created_at),
      claimed_at: timeOf(row.claimed_at),
      result_at: timeOf(row.result_at),
      ok: row.result_ok === null ? undefined : row.result_ok === 1,
      args: row.args === null ? undefined : readDoc(row.args),
      output: row.result_output === null ? undefined : readDoc(row.result_output),
      approval:
        approval && row.args === null ? { ...approval, edited_args: undefined, held: undefined } : approval,
    };
  });

  const ending = eventsOfRun(db, tenantId, id)
    .select('principal_name')
    .where('action', '=', `run.${run.status}`)
    .orderBy('seq', 'desc')
    .limit(1);
  const total = await countOf(own);
  return {
    run,
    ended_by: hasEnded(run) ? (await ending.executeTakeFirst())?.principal_name : undefined,
    items,
    total,
    next_cursor: cursor + limit < total ? String(cursor + limit) : null,
  };
}
