import type { CheckArguments, Verdict } from './verdict.ts';

/** As JSON text, since an exact number does not survive `postMessage`. */
export type CheckRequest = [schema: string, args: string];
export type CheckReply = 'ready' | Verdict;

interface CheckWorker {
  send(request: CheckRequest): void;
  stop(): void;
}

export type StartWorker = (onReply: (reply: CheckReply) => void, onCrash: () => void) => CheckWorker;

// Time is counted in ticks of this thread, so that a stall here is not blamed on the worker.
const TICK_MS = 100;
const CHECK_TICKS = 15;
const START_TICKS = 300;
/** How long a schema that ran out of time is not tried again. */
const BAN_MS = 10_000;
/** How many other schemas' deadlines a check of a schema that has never answered will wait through. */
const PATIENCE = 3;
const PROVEN_SCHEMAS = 200;

const TOO_SLOW = 'The schema took too long to check these arguments';

interface Job {
  request: CheckRequest;
  resolve(verdict: Verdict): void;
  restarts: number;
}

/**
 * Runs checks in a worker, which answers in order. So when it falls silent the oldest check is to
 * blame: the worker is killed, and a new one takes the others.
 */
export function queueChecks(start: StartWorker): CheckArguments {
  const banned = new Map<string, number>();
  const proven = new Set<string>();
  let jobs: Job[] = [];
  let worker: CheckWorker | undefined;
  let ready = false;
  let silentTicks = 0;
  let watch: ReturnType<typeof setInterval> | undefined;

  function startWorker(): CheckWorker {
    const started: CheckWorker = start(
      (reply) => worker === started && onReply(reply),
      () => worker === started && restart('The schema could not be checked against these arguments'),
    );
    return started;
  }

  function submit(job: Job): void {
    jobs.push(job);
    watch ??= setInterval(
      () => ++silentTicks > (ready ? CHECK_TICKS : START_TICKS) && restart(TOO_SLOW),
      TICK_MS,
    );
    try {
      (worker ??= startWorker()).send(job.request);
    } catch {
      restart('The schema checker is not available');
    }
  }

  function stopWatching(): void {
    clearInterval(watch);
    watch = undefined;
    silentTicks = 0;
  }

  function onReply(reply: CheckReply): void {
    silentTicks = 0;
    ready = true;
    if (reply === 'ready') return;
    const job = jobs.shift();
    if (jobs.length === 0) stopWatching();
    if (!job) return;
    if (proven.size >= PROVEN_SCHEMAS) proven.clear();
    proven.add(job.request[0]);
    job.resolve(reply);
  }

  function restart(reason: string): void {
    const [waiting, culprit] = [jobs, ready ? jobs[0]?.request[0] : undefined];
    worker?.stop();
    [worker, ready, jobs] = [undefined, false, []];
    stopWatching();
    if (culprit !== undefined) {
      for (const [schema, until] of banned) if (until <= Date.now()) banned.delete(schema);
      banned.set(culprit, Date.now() + BAN_MS);
      proven.delete(culprit);
    }
    const isProven = (job: Job) => proven.has(job.request[0]);
    for (const job of waiting.toSorted((a, b) => Number(isProven(b)) - Number(isProven(a)))) {
      const giveUp = (why: string) => job.resolve({ kind: 'unchecked', reason: why });
      if (culprit === undefined) giveUp('The schema checker did not start');
      else if (job.request[0] === culprit) giveUp(reason);
      else if (++job.restarts > PATIENCE && !isProven(job)) giveUp('The schema checker is busy');
      else submit(job);
    }
  }

  return (schema, args) =>
    new Promise((resolve) => {
      const text = JSON.stringify(schema);
      if ((banned.get(text) ?? 0) > Date.now()) resolve({ kind: 'unchecked', reason: TOO_SLOW });
      else submit({ request: [text, JSON.stringify(args)], resolve, restarts: 0 });
    });
}
