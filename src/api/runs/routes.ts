import * as z from 'zod';
import { nameField } from '#core/fields.ts';
import { LIMITS } from '#core/limits.ts';
import type { Ending } from '#core/run-flow.ts';
import {
  claimInputSchema,
  claimSchema,
  resultInputSchema,
  runInputSchema,
  runSchema,
  runStateSchema,
  soleTurnInputSchema,
  turnInputSchema,
  type RunState,
} from '#core/run.ts';
import { route, type Access, type Call } from '../http/route.ts';
import { refuse } from '../refused.ts';
import { claimCall, reportResult } from './execution.ts';
import { finishRun, startRun } from './lifecycle.ts';
import { getRunState } from './rows.ts';
import { submitSoleTurn } from './sole-turn.ts';
import { submitTurn } from './submit.ts';
import { awaitRun, viewRun } from './view.ts';

const waitField = z.coerce
  .number()
  .min(0)
  .max(LIMITS.waitSeconds)
  .default(0)
  .describe('Seconds to wait for the run to stop waiting');

async function waitIfAsked(
  call: Call<string, { wait: number }> & { params: { id: string } },
): Promise<RunState | undefined> {
  const { backend, principal, params, query, context, stillEntitled } = call;
  if (query.wait === 0) return undefined;
  const run = await awaitRun(backend, principal.tenant_id, params.id, query.wait, context.req.raw.signal);
  if (!(await stillEntitled())) refuse('UNAUTHENTICATED', 'Your access ended while you were waiting.');
  return run;
}

function endingRoute(verb: string, status: Ending['status'], access: Access, summary: string) {
  return route({
    method: 'post',
    path: `/v1/runs/:id/${verb}` as '/v1/runs/:id/end',
    summary,
    access,
    body: z.strictObject({ error_code: nameField.optional() }),
    response: runSchema,
    handle: ({ backend, principal, params, body }) =>
      backend.write(async (tx) => {
        const run = await getRunState(tx.db, principal.tenant_id, params.id);
        return viewRun(tx.db, await finishRun(tx, principal, run, { status, ...body }));
      }),
  });
}

export const runRoutes = [
  route({
    method: 'post',
    path: '/v1/runs',
    summary: 'Start a run',
    access: 'agent',
    body: runInputSchema,
    response: runSchema,
    status: 201,
    handle: ({ backend, principal, body }) =>
      backend.write(async (tx) => viewRun(tx.db, await startRun(tx, principal.tenant_id, body))),
  }),

  route({
    method: 'get',
    path: '/v1/runs/:id',
    summary: 'Read a run, or wait for it to stop waiting',
    access: 'anyone',
    query: z.object({
      wait: waitField,
      turn: z.enum(['all', 'last']).default('all').describe('Whose calls to list'),
    }),
    response: runSchema,
    async handle(call) {
      const { backend, principal, params, query } = call;
      const run =
        (await waitIfAsked(call)) ?? (await getRunState(backend.db, principal.tenant_id, params.id));
      return viewRun(backend.db, run, query.turn === 'last' ? 'last turn' : undefined);
    },
  }),

  route({
    method: 'post',
    path: '/v1/runs/:id/calls',
    summary: 'Submit a turn of calls to the gate',
    access: 'agent',
    query: z.object({
      calls: z.enum(['all', 'submitted']).default('all').describe('Which calls the answer lists'),
    }),
    body: turnInputSchema,
    response: runSchema,
    handle: ({ backend, principal, params, query, body }) =>
      submitTurn(
        backend,
        principal,
        params.id,
        body,
        query.calls === 'submitted' ? body.calls.map((call) => call.tool_call_id) : undefined,
      ),
  }),

  route({
    method: 'post',
    path: '/v1/turns',
    summary: 'Start a run of one turn and submit its calls, in one request',
    access: 'agent',
    body: soleTurnInputSchema,
    response: runSchema,
    handle: ({ backend, principal, body }) => submitSoleTurn(backend, principal, body),
  }),

  route({
    method: 'post',
    path: '/v1/runs/:id/calls/:tool_call_id/claim',
    summary: 'Claim the one right to execute a call, and get its final arguments',
    access: 'agent',
    query: z.object({ wait: waitField }),
    body: claimInputSchema,
    response: claimSchema,
    async handle(call) {
      const { backend, principal, params, body, context } = call;
      if ((await waitIfAsked(call)) && context.req.raw.signal.aborted)
        refuse('NOT_CLAIMABLE', 'This call may not run: its caller has gone.');
      return backend.write((tx) => claimCall(tx, principal, params, body.claim_id));
    },
  }),

  route({
    method: 'post',
    path: '/v1/runs/:id/calls/:tool_call_id/result',
    summary: "Report a call's result",
    access: 'agent',
    query: z.object({
      complete: z.stringbool().default(false).describe('Also complete the run, if it is running'),
    }),
    body: resultInputSchema,
    response: runStateSchema,
    handle: ({ backend, principal, params, query, body }) =>
      backend.write(async (tx) => {
        const run = await reportResult(tx, principal, params, body);
        return query.complete && run.status === 'running'
          ? finishRun(tx, principal, run, { status: 'completed' })
          : run;
      }),
  }),

  endingRoute(
    'cancel',
    'cancelled',
    'anyone',
    'Cancel a run and its pending approvals. A person needs the role of one of them',
  ),
  endingRoute('complete', 'completed', 'agent', 'Mark a run as completed'),
  endingRoute('fail', 'failed', 'agent', 'Mark a run as failed, and cancel its pending approvals'),
];
