// The governance screens and the audit export, with 1,000,000 events in the log against 10,000.
//
// Both tenants have the same 8 agents, 64 tools, 8 policies and 20 reviewers over the same 90 days, so the large
// one has 100 times the runs, calls, approvals, grants and waiting requests. Each is served by its own
// `countersign serve`. A screen's time is that of the requests it makes on opening, sent together over HTTP and
// parsed; it is the median of rounds that alternate between the two servers. Drawing is left out: it is the same
// for both, and would only pull the ratio towards 1.
//
// The export's memory is the server's peak resident size, in a new process, while a client downloads the whole
// log once, against downloading the small log until as many entries have passed.
//
// It runs on SQLite, or on PostgreSQL when TEST_DATABASE_URL is set. BENCH_EVENTS sets the large size.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { formatNumber } from '#core/text/counted.ts';
import { DAY, isoTime } from '#core/time.ts';
import { withBackend } from '#server/storage.ts';
import { createTestDatabase, POSTGRES_URL } from '#server/testing/postgres.ts';
import { startTestServer, type TestServer } from '#server/testing/server.ts';
import { CONFIG, writeHistory } from './governance/history.ts';
import { median, timeMedian, type Report } from './report.ts';

const SMALL = 10_000;
const LARGE = Number(process.env.BENCH_EVENTS ?? 1_000_000);
const WARM_UP_ROUNDS = 30;
const ROUNDS = 61;

type Request = string | [path: string, body: object];

const daysAgo = (days: number) => isoTime(Date.now() - days * DAY);
const audit = (query: string) => ['/v1/audit/facets', `/v1/audit?${query}`];

const SCREENS: Record<string, (runId: string) => Request[]> = {
  Policies: () => ['/v1/policy-coverage?limit=200'],
  "A policy's replay": () => [['/v1/policies/preview', { policy: { name: 'All', tool_pattern: '*' } }]],
  'Agents and tools': () => ['/v1/gates'],
  "A config's preview": () => [['/v1/agent-configs?dry_run=true', CONFIG]],
  Grants: () => ['/v1/grants'],
  Runs: () => ['/v1/runs'],
  "One agent's runs": () => ['/v1/runs?agent_id=agent3&status=completed'],
  "A run's timeline": (runId) => [`/v1/runs/${runId}/timeline`],
  Audit: () => audit(''),
  'Audit by person': () => audit('principal=person7'),
  'Audit by tool and action': () => audit('tool=service2.tool3&action=approval.decide'),
  'Audit by time': () => audit(`from=${daysAgo(60)}&to=${daysAgo(50)}`),
  'Audit by a rare action': () => audit('action=policy.created'),
  'Insights, 7 days': () => ['/v1/insights?days=7'],
  'Insights, 14 days': () => ['/v1/insights?days=14'],
  'Insights, 90 days': () => ['/v1/insights?days=90'],
};

async function openTenant(events: number, cleanUp: AsyncDisposableStack) {
  const database = POSTGRES_URL ? await createTestDatabase() : undefined;
  cleanUp.defer(async () => database?.drop());
  const server = await startTestServer({ databaseUrl: database?.url });
  cleanUp.defer(() => server.stop());
  await server.node().kill();
  await withBackend(server.location, async (backend) => {
    await writeHistory(backend, events);
    // What autovacuum would have done over 90 days.
    if (database) await sql`vacuum analyze`.execute(backend.db);
  });
  await server.restart();
  const { items } = await server.must('admin', 'GET', '/v1/runs?status=completed&limit=1');
  return { server, runId: items[0].id as string };
}

function timeOpening(server: TestServer, requests: Request[]): Promise<number> {
  const send = (request: Request) =>
    typeof request === 'string'
      ? server.must('admin', 'GET', request)
      : server.must('admin', 'POST', ...request);
  return timeMedian(1, () => Promise.all(requests.map(send)));
}

async function residentMegabytes(server: TestServer): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(server.node().pid)]);
  return Number(stdout) / 1024;
}

async function measureExport(server: TestServer, format: string, times: number) {
  await server.restart();
  const downloading = timeMedian(1, async () => {
    for (let time = 0; time < times; time++) {
      const headers = { Authorization: `Bearer ${server.keys.viewer}` };
      const response = await fetch(`${server.url}/v1/audit/export?format=${format}`, { headers });
      if (!response.ok) throw new Error(await response.text());
      await response.body?.pipeTo(new WritableStream());
    }
  });
  for (let megabytes = 0; ;) {
    const ms = await Promise.race([downloading, sleep(200)]);
    megabytes = Math.max(megabytes, await residentMegabytes(server));
    if (ms !== undefined) return { ms, megabytes };
  }
}

export async function run(report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const [small, large] = [await openTenant(SMALL, cleanUp), await openTenant(LARGE, cleanUp)];
  const sizes = `${formatNumber(LARGE)} events against ${formatNumber(SMALL)}`;

  for (const [name, requestsFor] of Object.entries(SCREENS)) {
    const [measured, baseline]: [number[], number[]] = [[], []];
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      measured.push(await timeOpening(large.server, requestsFor(large.runId)));
      baseline.push(await timeOpening(small.server, requestsFor(small.runId)));
    }
    report({
      name: `${name}, ${sizes}`,
      measured: median(measured.slice(WARM_UP_ROUNDS)),
      baseline: median(baseline.slice(WARM_UP_ROUNDS)),
      unit: 'ms',
      target: { atMost: 2 },
    });
  }

  for (const format of ['jsonl', 'csv']) {
    const measured = await measureExport(large.server, format, 1);
    const baseline = await measureExport(small.server, format, LARGE / SMALL);
    report({
      name: `Peak memory of the ${format} export, ${sizes}`,
      measured: measured.megabytes,
      baseline: baseline.megabytes,
      unit: 'MB',
      target: { atMost: 1.5 },
    });
    report({
      name: `Time per entry of the ${format} export, ${sizes}`,
      measured: (measured.ms * 1000) / LARGE,
      baseline: (baseline.ms * 1000) / LARGE,
      unit: 'µs',
      target: { atMost: 2 },
    });
  }
}
