import { tmpdir } from 'node:os';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { clientOf } from './testing/client.ts';
import { eventually } from './testing/eventually.ts';
import { createTestDatabase, POSTGRES_URL } from './testing/postgres.ts';
import { ALLOW_LOOPBACK, startReceiver } from './testing/receiver.ts';
import { createKeys, spawnServer } from './testing/server.ts';

const times = <T>(length: number, make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length }, (_, index) => make(index)));
const succeeded = (answers: any[]) => answers.filter(({ status }) => status === 200);

describe.skipIf(!POSTGRES_URL)('two nodes on one PostgreSQL', () => {
  let nodes: ReturnType<typeof clientOf>[];
  let people: string[];
  let stop: () => Promise<unknown>;
  const either = (index: number) => nodes[index % 2];

  beforeAll(async () => {
    const { url: databaseUrl, drop } = await createTestDatabase();
    const location = { data: tmpdir(), databaseUrl };
    // Both at once on an empty database, so that they race to migrate it.
    const started = await times(2, () => spawnServer({ ...location, env: ALLOW_LOOPBACK }));
    stop = () => Promise.all(started.map((node) => node.kill())).then(drop);
    const keys = await createKeys(location);
    nodes = started.map(({ url }) => clientOf(url, keys));
    people = (await times(13, () => createKeys(location))).flatMap((own) => [
      own.reviewer,
      own.manager,
      own.admin,
      own.owner,
    ]);
  });
  afterAll(() => stop());

  test('50 racing callers give one outcome, and 50 racing claims one claim', async () => {
    const contested = await nodes[0].pause();
    const actions = ['approve', 'approve', 'reject', 'reject'];
    const answers = await times(50, (at) => either(at).decide(people[at], contested.id, actions[at % 4]));
    const [won, ...others] = succeeded(answers);
    expect(others).toEqual([]);
    expect(answers.filter(({ code }) => code === 'ALREADY_DECIDED')).toHaveLength(49);
    const stored = await nodes[1].must('admin', 'GET', `/v1/approvals/${contested.id}`);
    expect(stored).toMatchObject({ status: won.body.status, decisions: won.body.decisions });

    const { id, runId } = await nodes[0].pause();
    await nodes[1].decide('admin', id);
    const claims = await times(50, (at) =>
      either(at).send('agent', 'POST', `/v1/runs/${runId}/calls/c0/claim`, { claim_id: `claim ${at}` }),
    );
    expect(succeeded(claims)).toHaveLength(1);
  });

  test('of 50 racing votes none is lost, and none counts past the quorum', async () => {
    await nodes[0].must('admin', 'POST', '/v1/policies', {
      name: 'Ten',
      tool_pattern: 'ten',
      required_approvals: 10,
    });
    const { id } = await nodes[1].pause({ tool: 'ten' });
    const counted = succeeded(await times(50, (at) => either(at).decide(people[at], id)));
    expect(counted.map(({ body }) => body.approvals_so_far).sort((a, b) => a - b)).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
    ]);
    const stored = await nodes[0].must('admin', 'GET', `/v1/approvals/${id}`);
    expect(stored).toMatchObject({ status: 'approved', approvals_so_far: 10, decisions: { length: 10 } });
  });

  test('what happens on one node reaches the streams and the access checks of the other', async () => {
    const { id, runId } = await nodes[0].pause();
    const { key, id: keyId } = await nodes[0].must('admin', 'POST', '/v1/keys', {
      name: 'Short',
      role: 'viewer',
    });
    const run = await nodes[1].open('agent', 'GET', `/v1/runs/${runId}/events`);
    const all = await nodes[1].open(key, 'GET', '/v1/events');

    await nodes[0].must('admin', 'DELETE', `/v1/keys/${keyId}`);
    await nodes[0].decide('admin', id, 'cancel');
    expect(await run.text()).toContain('event: run.cancelled');
    expect(await all.text()).not.toContain('event:');
  });

  test('each deadline is met, and each webhook sent, by one of them', async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const hook = await nodes[0].must('admin', 'POST', '/v1/webhooks', {
      url: receiver.url,
      events: ['approval.resolved'],
    });
    await nodes[0].must('admin', 'POST', '/v1/policies', {
      name: 'Soon',
      tool_pattern: 'soon',
      sla_minutes: 0.005,
    });
    const paused = await times(30, (at) => either(at).pause({ tool: 'soon' }));

    await eventually(() => receiver.received.length).toBeGreaterThanOrEqual(30);
    const delivered = `/v1/webhooks/${hook.id}/deliveries?status=delivered`;
    await eventually(() => nodes[1].must('admin', 'GET', delivered)).toMatchObject({ total: 30 });
    const told = receiver.received.map(({ body }) => `${body.data.approval_id} ${body.data.status}`);
    expect(told.sort()).toEqual(paused.map(({ id }) => `${id} expired`).sort());
  });
});
