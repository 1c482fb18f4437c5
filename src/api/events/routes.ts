import { streamSSE } from 'hono/streaming';
import * as z from 'zod';
import type { LoggedEvent } from '#core/event.ts';
import { hasEnded } from '#core/run-flow.ts';
import { route, type Call } from '../http/route.ts';
import { refuse } from '../refused.ts';
import { getRunState } from '../runs/rows.ts';
import { getTenant } from '../tenants/tenants.ts';
import { followEvents, type Following } from './follow.ts';
import { eventsOfRun } from './log.ts';

const RUN_ENDINGS = new Set(['run.completed', 'run.failed', 'run.cancelled']);
const RUN_EVENTS = new Set([
  'approval.required',
  'run.waiting',
  'approval.resolved',
  'run.resumed',
  ...RUN_ENDINGS,
]);

const cursorField = z.coerce.number().int().min(0);

function lastEventId({ context }: Call): number | undefined {
  const header = context.req.header('Last-Event-ID');
  if (!header) return undefined;
  return (
    cursorField.safeParse(header).data ??
    refuse('INVALID_REQUEST', 'Last-Event-ID must be the id of an event.')
  );
}

function frameOf(event: LoggedEvent): string {
  return `id: ${event.seq}\nevent: ${event.action}\ndata: ${JSON.stringify(event)}\n\n`;
}

function stream(
  call: Call,
  following: Pick<Following, 'runId' | 'after'>,
  { endsAtOnce = false } = {},
): Response {
  const { backend, principal, context } = call;
  context.header('X-Accel-Buffering', 'no');
  return streamSSE(context, async (sse) => {
    const reader = new AbortController();
    sse.onAbort(() => reader.abort());
    // The id lets a reader that is cut off before the first event resume from here.
    await sse.write(`id: ${following.after}\n: open\n\n`);
    if (endsAtOnce) return;

    const batches = followEvents(backend, {
      ...following,
      tenantId: principal.tenant_id,
      signal: reader.signal,
    });
    try {
      for await (const batch of batches) {
        if (!(await call.stillEntitled())) return;
        const shown = following.runId ? batch.filter((event) => RUN_EVENTS.has(event.action)) : batch;
        await sse.write(shown.map(frameOf).join('') || ':\n\n');
        if (following.runId && shown.some((event) => RUN_ENDINGS.has(event.action))) return;
      }
    } catch (error) {
      // The stream ends, and its reader resumes from the last id.
      backend.report(error);
    }
  });
}

export const eventRoutes = [
  route({
    method: 'get',
    path: '/v1/events',
    summary: "Follow the tenant's events, from now or from Last-Event-ID",
    access: 'viewer',
    response: 'text/event-stream',
    async handle(call) {
      const { event_seq } = await getTenant(call.backend.db, call.principal.tenant_id);
      // A cursor beyond the end comes from a log that has since been restored or reset.
      return stream(call, { after: Math.min(lastEventId(call) ?? event_seq, event_seq) });
    },
  }),

  route({
    method: 'get',
    path: '/v1/runs/:id/events',
    summary: "Follow a run's events, from its start or from Last-Event-ID, until it ends",
    access: 'anyone',
    response: 'text/event-stream',
    async handle(call) {
      const { backend, principal, params } = call;
      const run = await getRunState(backend.db, principal.tenant_id, params.id);
      const after = lastEventId(call) ?? 0;
      const unseenEnd = eventsOfRun(backend.db, principal.tenant_id, run.id, after)
        .select('seq')
        .where('action', 'in', [...RUN_ENDINGS]);
      const endsAtOnce = hasEnded(run) && !(await unseenEnd.executeTakeFirst());
      return stream(call, { runId: run.id, after }, { endsAtOnce });
    },
  }),
];
