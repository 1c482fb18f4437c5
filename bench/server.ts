// Deciding and waiting, over HTTP against `countersign serve` in a process of its own. The clients share the
// machine with it. It runs on SQLite, and on PostgreSQL too when TEST_DATABASE_URL is set.
//
// Each figure and its baseline are medians of rounds that alternate between the two, after a warm-up.
// - Throughput: 32 clients approve one request at a time each. The baseline is bench/server/bare-decide.ts.
// - Bulk: one request that approves 200, against one that approves one.
// - Waiting: 5,000 agents each hold a `?wait=` request. The time runs from the decision's answer, and again from
//   its sending, to the agent's answer. The baseline is the same read of a run without `wait`. Memory is the
//   server's resident size then; its CPU time over three quiet seconds shows that nothing polls.
//
// BENCH_SHARE=0.1 runs a tenth of the size.
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '#core/limits.ts';
import { formatNumber } from '#core/text/counted.ts';
import { SECOND } from '#core/time.ts';
import { alternate, SHARE, median, perSecond, timeMedian, type Report } from './report.ts';
import { openBareDecide } from './server/bare-decide.ts';
import { fill } from './server/fill.ts';
import { serveFilled, STORES, type StoreName } from './server/store.ts';

const CLIENTS = 32;
const ROUNDS = 9;
const PER_ROUND = Math.ceil(2000 * SHARE);
const BULKS = Math.ceil(40 * SHARE) + 4;
const WAITING = Math.ceil(5000 * SHARE);
const WAKINGS = Math.ceil(400 * SHARE);
const QUIET_SECONDS = 3;

async function measureDeciding(store: StoreName, report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const needed = ROUNDS * PER_ROUND + BULKS * (200 + 15);
  const { server, filled, call, approve } = await serveFilled(store, cleanUp, (backend) =>
    fill(backend, 0, needed),
  );
  const take = (count: number) => filled.splice(0, count).map(({ id }) => id);
  const approveNext = () => approve(take(1).join());
  const bareDecide = await openBareDecide(server.location, ROUNDS * PER_ROUND, cleanUp);

  report({
    name: `${store}: durable decisions, ${CLIENTS} clients against a bare transaction`,
    ...(await alternate(
      ROUNDS,
      () => perSecond(PER_ROUND, CLIENTS, approveNext),
      () => perSecond(PER_ROUND, 1, bareDecide),
    )),
    unit: '/s',
    target: { atLeast: 1 },
  });

  async function approveBulk() {
    const answer = await call('reviewer', '/v1/approvals/bulk-decision', {
      ids: take(200),
      action: 'approve',
    });
    if (answer.includes('"ok":false')) throw new Error(answer);
  }
  report({
    name: `${store}: a bulk of 200 against one decision`,
    ...(await alternate(
      BULKS,
      () => timeMedian(1, approveBulk),
      () => timeMedian(15, approveNext),
    )),
    unit: 'ms',
    target: { atMost: 20 },
  });
}

async function measureWaiting(store: StoreName, report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const { filled, call, approve } = await serveFilled(store, cleanUp, (backend) =>
    fill(backend, 0, WAITING + 2 * WAKINGS),
  );
  const metric = async (name: string) =>
    Number(new RegExp(`^${name} (.+)`, 'm').exec(await call('admin', '/metrics'))?.[1]);

  async function awaitDecision(runId: string): Promise<number> {
    while (
      (await call('agent', `/v1/runs/${runId}?wait=${LIMITS.waitSeconds}`)).includes('"waiting_approval"')
    );
    return performance.now();
  }
  // Most are cut off when the server stops.
  const agents = filled.map(({ id, runId }) => ({ id, runId, woken: awaitDecision(runId).catch(() => NaN) }));
  while ((await metric('countersign_waiting_connections')) < agents.length) await sleep(100);

  const [fromSending, fromAnswer, deciding, plain]: [number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
  ];
  for (const { id, runId, woken } of agents.slice(0, 2 * WAKINGS)) {
    const sentAt = performance.now();
    const [answeredAt, wokenAt] = await Promise.all([approve(id).then(() => performance.now()), woken]);
    deciding.push(answeredAt - sentAt);
    fromSending.push(wokenAt - sentAt);
    fromAnswer.push(Math.max(0, wokenAt - answeredAt));
    plain.push(await timeMedian(1, () => call('agent', `/v1/runs/${runId}`)));
  }
  const among = `${formatNumber(WAITING)} waiting`;
  for (const [from, samples] of Object.entries({
    'its answer': fromAnswer,
    'its sending, with the commit': fromSending,
  })) {
    report({
      name: `${store}: a decision reaching its agent from ${from}, ${among}, against a plain request`,
      measured: median(samples.slice(WAKINGS)),
      baseline: median(plain.slice(WAKINGS)),
      unit: 'ms',
      target: { atMost: 3 },
    });
  }

  report({
    name: `${store}: of that, the decision's own round trip`,
    measured: median(deciding.slice(WAKINGS)),
    unit: 'ms',
  });

  const megabytes = (await metric('process_resident_memory_bytes')) / 2 ** 20;
  report({ name: `${store}: memory, ${among}`, measured: megabytes, unit: 'MB', target: { atMost: 300 } });
  const before = await metric('process_cpu_seconds_total');
  await sleep(QUIET_SECONDS * SECOND);
  const used = (await metric('process_cpu_seconds_total')) - before;
  report({
    name: `${store}: CPU while nothing happens, ${among}`,
    measured: (100 * used) / QUIET_SECONDS,
    unit: '%',
  });
}

export async function run(report: Report): Promise<void> {
  for (const store of STORES) {
    await measureDeciding(store, report);
    await measureWaiting(store, report);
  }
}
