import type { Backend } from '#api/backend.ts';
import type { Transaction } from '#api/db/transaction.ts';
import { POLICIES, TOOLS } from './catalog.ts';
import { fillQueue } from './queue.ts';
import { createStage } from './stage.ts';

const SET_UP_MINUTES_AGO = 15 * 24 * 60;

/** Fills an empty tenant: with the demo's story, or with a plain queue of `pending` approvals. */
export async function seed(backend: Backend, tx: Transaction, pending?: number): Promise<void> {
  const stage = createStage(backend, tx);
  await stage.goTo(SET_UP_MINUTES_AGO);
  for (const [name, { output: _output, example: _example, ...tool }] of Object.entries(TOOLS))
    await stage.as('agent')('PUT', `/v1/tools/${name}`, tool);

  if (pending !== undefined) return fillQueue(stage, pending);

  for (const policy of POLICIES) await stage.as('admin')('POST', '/v1/policies', policy);
  await fillQueue(stage, 40);
  await stage.goTo(0);
}
