import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { emit } from '#api/db/transaction.ts';
import { HOUR } from '#core/time.ts';
import { crashUnderLoad } from './testing/crashes.ts';
import { newDatabaseUrl, onEachStore, siteForTest } from './testing/each-store.ts';
import { eventually } from './testing/eventually.ts';
import { startLink } from './testing/link.ts';
import { POSTGRES_URL } from './testing/postgres.ts';
import { ALLOW_LOOPBACK, startReceiver } from './testing/receiver.ts';
import { startTestServer } from './testing/server.ts';

const metricsOf = async ({ url }: { url: string }) => (await fetch(`${url}/metrics`)).text();

onEachStore((newStore) => {
  test('after kill -9 under load, every acknowledged decision and claim stands, and its webhook arrives', async () => {
    const outcome = await crashUnderLoad(3, await newStore());
    expect(outcome).toMatchObject({ lost: 0, claimedTwice: 0, undelivered: 0 });
    expect(outcome.acknowledged).toBeGreaterThan(30);
  }, 120_000);
});

test('a restart settles the deadlines that passed meanwhile, in their order', async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  async function pauseUnder(tool: string, terms: object) {
    await server.must('admin', 'POST', '/v1/policies', {
      name: tool,
      tool_pattern: tool,
      sla_minutes: 30,
      ...terms,
    });
    return server.pause({ tool });
  }
  const paused = [
    await pauseUnder('expires', {}),
    await pauseUnder('cancels', { on_timeout: 'cancel_run' }),
    await pauseUnder('escalates', { sla_minutes: 90, escalate_to_role: 'admin' }),
    await pauseUnder('held', {}),
  ];
  await server.must('admin', 'POST', `/v1/approvals/${paused[3].id}/decision`, {
    action: 'approve',
    hold_seconds: 30,
  });

  await server.restart({ aheadMs: HOUR });
  const read = (path: string) => server.must('admin', 'GET', `/v1/${path}`);
  expect(await Promise.all(paused.map(({ id }) => read(`approvals/${id}`)))).toMatchObject([
    { status: 'expired' },
    { status: 'expired' },
    { status: 'pending', assignee_role: 'admin' },
    { status: 'approved' },
  ]);
  const runs = await Promise.all(paused.map(({ runId }) => read(`runs/${runId}`)));
  expect(runs.map(({ status }) => status)).toEqual(['running', 'cancelled', 'waiting_approval', 'running']);
});

test('SIGTERM answers waiting agents, ends streams and exits with 0', async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  const { runId } = await server.pause();
  const stream = await server.open('admin', 'GET', '/v1/events');
  const waiting = server.must('agent', 'GET', `/v1/runs/${runId}?wait=30`);
  await eventually(() => metricsOf(server)).toContain('countersign_waiting_connections 2');

  expect(await server.node().kill()).toBe(0);
  expect((await waiting).status).toBe('waiting_approval');
  expect(await stream.text()).toContain(': open');
  const logged = server
    .node()
    .output.stderr.split('\n')
    .filter((line) => line.startsWith('{'));
  expect(logged.map((line) => JSON.parse(line).msg)).toEqual(['started', 'stopped']);
});

test.skipIf(!POSTGRES_URL)(
  'a database that goes away gives 503s, and all resumes when it is back',
  async () => {
    const link = await startLink(await newDatabaseUrl());
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const site = await siteForTest(ALLOW_LOOPBACK, link.url);
    await site.must('admin', 'POST', '/v1/webhooks', { url: receiver.url, events: ['approval.resolved'] });
    const { id } = await site.pause();

    link.cut();
    expect((await site.decide('admin', id)).code).toBe('UNAVAILABLE');
    expect((await site.send('admin', 'GET', '/v1/approvals')).status).toBe(503);
    expect((await fetch(`${site.url}/healthz`)).status).toBe(503);
    const person = { email: 'ada@example.com', password: 'any at all' };
    expect((await site.send('', 'POST', '/auth/sign-in', person)).status).toBe(503);
    expect(await metricsOf(site)).toContain('status="503"');

    link.mend();
    await eventually(async () => (await fetch(`${site.url}/healthz`)).status).toBe(200);
    expect((await site.decide('admin', id)).body.status).toBe('approved');
    await eventually(() => receiver.received).toMatchObject([{ body: { data: { approval_id: id } } }]);
  },
);

test.skipIf(!POSTGRES_URL)('a database that cannot hold every character is refused', async () => {
  const databaseUrl = await newDatabaseUrl("template template0 encoding 'LATIN1' locale 'C'");
  await expect(siteForTest({}, databaseUrl)).rejects.toThrow('encoding is LATIN1');
});

test('a full disk refuses writes by name, keeps serving reads, and loses nothing', async () => {
  const site = await siteForTest();
  const limitPages = (pages: number) =>
    sql.raw(`pragma max_page_count = ${pages}`).execute(site.site.backend.db);
  const { id } = await site.pause();
  const large = { args: { text: 'x'.repeat(500_000) } };

  await limitPages(1);
  await expect(site.pause(large)).rejects.toThrow(/"status":503.*disk is full/);
  expect(await site.must('admin', 'GET', '/v1/approvals')).toMatchObject({ total: 1, items: [{ id }] });

  await limitPages(1_000_000);
  await site.pause(large);
  expect((await site.decide('admin', id)).body.status).toBe('approved');
});

test('a reader that stalls is sent no backlog and holds up nobody, and one that vanishes is forgotten', async () => {
  const site = await siteForTest();
  const { key, id: keyId } = await site.must('admin', 'POST', '/v1/keys', { name: 'Slow', role: 'viewer' });
  const follow = async () =>
    (
      await once(get(`${site.url}/v1/events`, { headers: { Authorization: `Bearer ${key}` } }), 'response')
    )[0];
  const [stalled, vanishing] = [await follow(), await follow()];

  const data = { padding: 'x'.repeat(4000) };
  for (let round = 0; round < 20; round++) {
    await site.site.backend.write(async (tx) => {
      for (let event = 0; event < 400; event++) emit(tx, 'default', { action: 'test.padding', data });
    });
  }
  expect((await site.decide('admin', (await site.pause()).id)).status).toBe(200);
  vanishing.destroy();
  await eventually(() => metricsOf(site)).toContain('countersign_waiting_connections 1');

  // What it gets after losing access is all that had been buffered for it.
  await site.must('admin', 'DELETE', `/v1/keys/${keyId}`);
  expect((await text(stalled)).split('event: test.padding').length).toBeLessThan(6000);
  await eventually(() => metricsOf(site)).toContain('countersign_waiting_connections 0');
});
