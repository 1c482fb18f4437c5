import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { LoggedEvent } from '#core/event.ts';
import { hasEnded } from '#core/run-flow.ts';
import type { Run } from '#core/run.ts';
import { SECOND } from '#core/time.ts';
import { clientAs, requestAs } from '../host/client.ts';
import type { DemoHost } from '../host/host.ts';
import { seededRandom } from '../tenant/random.ts';
import { everydayScript } from './everyday.ts';
import { ownRuns } from './own-runs.ts';
import { play, startRun } from './script.ts';

const WAKING_EVENTS = new Set(['run.resumed', 'run.cancelled', 'run.failed']);
const RETRY_MS = 5 * SECOND;
const NEW_RUN_EVERY_MS = 40 * SECOND;
const MAX_OPEN_RUNS = 60;

/**
 * Plays the scripted agents until the tenant is reset. They know the backend only by its HTTP API, follow
 * one event stream between them, and touch only the runs that they remember starting.
 */
export async function runAgents(host: DemoHost, { quiet }: { quiet: boolean }): Promise<void> {
  const api = clientAs('agent', host.fetch);
  const own = ownRuns(host.backend.db);
  const random = seededRandom(Date.now());
  const { generation } = host.state() ?? {};
  let work = Promise.resolve();

  /** One thing at a time. What fails, as when storage is full, is tried again. */
  function schedule(task: () => Promise<void>): void {
    const isCurrent = () => host.state()?.generation === generation;
    work = work
      .then(() => (isCurrent() ? task() : undefined))
      .catch((error: unknown) => {
        if (!isCurrent()) return;
        console.warn('A scripted agent will try again.', error);
        setTimeout(() => schedule(task), RETRY_MS);
      });
  }

  async function carryOn(runId: string): Promise<void> {
    if (!(await own.has(runId))) return;
    if (hasEnded(await play(api, await api<Run>('GET', `/v1/runs/${runId}`)))) await own.delete(runId);
  }

  async function startNew(): Promise<void> {
    if ((await own.all()).length >= MAX_OPEN_RUNS) return;
    const script = everydayScript(random);
    const run = await startRun(api, script);
    await own.add(run.id);
    await play(api, run, script);
  }

  // The stream opens first, so that a decision made during the catching up is not missed.
  const { body } = await host.fetch(requestAs('viewer', '/v1/events'));
  if (!body) return;
  for (const runId of await own.all()) schedule(() => carryOn(runId));

  const starting = quiet ? undefined : setInterval(() => schedule(startNew), NEW_RUN_EVERY_MS);
  try {
    const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { event = '', data } of events) {
      const runId = WAKING_EVENTS.has(event) && (JSON.parse(data) as LoggedEvent).run_id;
      if (runId) schedule(() => carryOn(runId));
    }
  } finally {
    clearInterval(starting);
  }
}
