import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { addMember } from '../access/members.ts';
import { tidyUp } from '../housekeeping.ts';
import { readSettings } from '../settings.ts';
import { onEachStore, siteForTest } from '../testing/each-store.ts';
import { eventually } from '../testing/eventually.ts';
import { ALLOW_LOOPBACK, startReceiver } from '../testing/receiver.ts';
import { recipientsOf } from './enqueue.ts';

const ESCALATING = { name: 'Slow', tool_pattern: '*', sla_minutes: 60, escalate_to_role: 'admin' };

async function hooked(input = {}, databaseUrl?: string) {
  const receiver = await startReceiver();
  const site = await siteForTest(ALLOW_LOOPBACK, databaseUrl);
  onTestFinished(receiver.close);
  const webhook = await site.must('admin', 'POST', '/v1/webhooks', { url: `${receiver.url}/in`, ...input });
  const path = `/v1/webhooks/${webhook.id}`;
  const log = async (query = '') => (await site.must('admin', 'GET', `${path}/deliveries${query}`)).items;
  return { site, receiver, received: receiver.received, webhook, path, log };
}

onEachStore((newStore) => {
  test('each event arrives once, signed, and without arguments', async () => {
    const { site, received, webhook, log } = await hooked({}, await newStore());
    await site.must('admin', 'POST', '/v1/policies', ESCALATING);
    const { id, runId } = await site.pause({ args: { card: 'ARGUMENT' }, reasoning_summary: 'ARGUMENT' });
    await site.advance(31);
    await site.must('admin', 'POST', `/v1/approvals/${id}/decision`, { action: 'reject' });
    await site.must('agent', 'POST', `/v1/runs/${runId}/complete`);
    await eventually(() => log('?status=delivered')).toHaveLength(4);

    const events = received
      .map(({ text, headers }) => new Webhook(webhook.secret).verify(text, headers) as any)
      .sort((a, b) => a.data.seq - b.data.seq);
    const requested = {
      approval_id: id,
      run_id: runId,
      tool: 'pay',
      risk: 'medium',
      expires_at: expect.any(String),
    };
    expect(events).toMatchObject([
      { type: 'approval.requested', data: { ...requested, assignee_role: 'reviewer' } },
      { type: 'approval.escalated', data: { ...requested, assignee_role: 'admin' } },
      { type: 'approval.resolved', data: { approval_id: id, status: 'rejected' } },
      { type: 'run.completed', data: { run_id: runId } },
    ]);
    expect(JSON.stringify(events)).not.toContain('ARGUMENT');
  });

  test('a failure is retried ever later under one id, given up, replayed and at last forgotten', async () => {
    const { site, receiver, received, path, log } = await hooked(
      { events: ['approval.requested'] },
      await newStore(),
    );
    receiver.answer = (response) => response.writeHead(500).end();
    await site.pause();

    const untilNext = async () => Date.parse((await log())[0].next_attempt_at) - site.site.backend.now();
    const recorded = () => site.logged.filter((line) => line.includes('delivery failed')).length;
    const waits: number[] = [];
    for (let failures = 1; failures < 10; failures++) {
      await eventually(recorded).toBeGreaterThanOrEqual(failures);
      // On a slow machine the first retries come by themselves.
      if (recorded() > failures) continue;
      waits.push(await untilNext());
      await site.advance(Math.max(0, waits.at(-1)) / 60_000);
    }
    await eventually(recorded).toBe(10);
    expect(waits.at(-1)).toBeGreaterThan(15 * 3_600_000);
    const [failed] = await log();
    expect(failed).toMatchObject({ status: 'failed', attempts: 10, outcome: 'HTTP 500' });

    receiver.answer = (response) => response.end();
    expect(await site.must('admin', 'POST', `${path}/replay`)).toEqual({ replayed: 1 });
    await eventually(log).toMatchObject([{ status: 'delivered', attempts: 11 }]);
    await site.must('admin', 'POST', `${path}/deliveries/${failed.id}/replay`);
    await eventually(log).toMatchObject([{ status: 'delivered', attempts: 12 }]);
    expect(received.map(({ headers }) => headers['webhook-id'])).toEqual(Array(12).fill(failed.id));

    await site.advance(31 * 24 * 60);
    await tidyUp(site.site.backend);
    expect(await log()).toEqual([]);
  });
});

test('a clock that jumps past the lease does not repeat a delivery that is under way', async () => {
  const { site, receiver, received, log } = await hooked();
  const slow = await new Promise<any>((resolve) => {
    receiver.answer = resolve;
    void site.pause();
  });
  receiver.answer = (response) => response.end();
  await site.advance(1);
  await site.pause();
  await eventually(() => log('?status=delivered')).toHaveLength(1);
  slow.end();
  await eventually(() => log('?status=delivered')).toHaveLength(2);
  expect(received).toHaveLength(2);
});

test('a redirect is not followed', async () => {
  const { site, receiver, received, log } = await hooked();
  receiver.answer = (response) => response.writeHead(307, { Location: `${receiver.url}/elsewhere` }).end();
  await site.pause();
  await eventually(log).toMatchObject([{ outcome: 'HTTP 307: redirects are not followed' }]);
  expect(new Set(received.map(({ path }) => path))).toEqual(new Set(['/in']));
});

test('a private address is refused when it is entered, and again at each send', async () => {
  const { site, receiver, received, log } = await hooked();
  site.site.settings.ALLOW_PRIVATE_WEBHOOKS.length = 0;
  const { port } = new URL(receiver.url);
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    const { text } = await site.send('admin', 'POST', '/v1/webhooks', { url: `http://${host}:${port}` });
    expect(text).toContain('The address is private');
  }
  await site.pause();
  await eventually(log).toMatchObject([{ outcome: expect.stringContaining('The address is private') }]);
  expect(received).toEqual([]);
});

test('a paused webhook catches up, and one that hangs holds up no other', async () => {
  const { site, received, path } = await hooked();
  const hanging = await startReceiver();
  onTestFinished(hanging.close);
  hanging.answer = () => {};
  await site.must('admin', 'POST', '/v1/webhooks', { url: hanging.url });
  await site.must('admin', 'PATCH', path, { enabled: false });
  await Promise.all(Array.from({ length: 40 }, () => site.pause()));
  await eventually(() => hanging.received.length).toBeGreaterThanOrEqual(32);
  expect(received).toEqual([]);

  await site.must('admin', 'PATCH', path, { enabled: true });
  await eventually(() => received).toHaveLength(40);
});

test("Slack hears of its roles' requests, with a link, and an agent's words stay text", async () => {
  const { site, received } = await hooked({ kind: 'slack', roles: ['admin'] });
  await site.must('admin', 'POST', '/v1/policies', ESCALATING);
  await site.must('admin', 'PUT', '/v1/tools/pay', { input_schema: {}, display_name: '<!channel> & co' });
  const { id } = await site.pause({ args: { card: 'ARGUMENT' } });
  await site.advance(31);

  await eventually(() => received).toMatchObject([
    { body: { text: 'Escalated: &lt;!channel&gt; &amp; co' } },
  ]);
  expect(received[0].text).toContain(`<${site.url}/approvals/${id}|`);
  expect(received[0].text).not.toMatch(/ARGUMENT|<!channel/);
});

test('email goes to the assignee role, and to the next when a request escalates', async () => {
  const inbox: { to: string[]; message: string }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, { envelope }, done) {
      const message = (await text(stream)).replaceAll('=\r\n', '');
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address), message });
      done();
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => smtp.close());
  const site = await siteForTest({
    COUNTERSIGN_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
    COUNTERSIGN_MAIL_FROM: 'approvals@example.com',
  });
  for (const role of ['viewer', 'reviewer', 'admin'] as const) {
    const person = { tenant_id: 'default', email: `${role}@example.com`, name: role, role };
    await site.site.backend.write((tx) => addMember(tx, person, undefined));
  }
  await site.must('admin', 'POST', '/v1/policies', ESCALATING);
  const { id } = await site.pause({ args: { card: 'ARGUMENT' } });
  await eventually(() => inbox).toHaveLength(1);
  await site.advance(31);

  await eventually(() => inbox).toEqual([
    { to: ['reviewer@example.com'], message: expect.stringContaining('Subject: Approval needed: pay') },
    { to: ['admin@example.com'], message: expect.stringContaining('Subject: Escalated: pay') },
  ]);
  expect(inbox[0].message).toContain(`${site.url}/approvals/${id}`);
  expect(JSON.stringify(inbox)).not.toContain('ARGUMENT');
});

test('a mail password leaves this machine only over TLS', () => {
  const read = (url: string) =>
    readSettings({ COUNTERSIGN_SMTP_URL: url, COUNTERSIGN_MAIL_FROM: 'a@example.com' }).SMTP_URL;
  expect(read('smtp://user:secret@mail.example.com')).toBe(
    'smtp://user:secret@mail.example.com?requireTLS=true',
  );
  expect(read('smtp://user:secret@127.0.0.1')).toBe('smtp://user:secret@127.0.0.1');
});

test('where nobody has the assignee role, the nearest role above is told', () => {
  const members = (['viewer', 'admin', 'owner'] as const).map((role) => ({ email: role, role }));
  expect(recipientsOf(members, 'reviewer')).toEqual(['admin']);
  expect(recipientsOf(members.slice(0, 2), 'owner')).toEqual([]);
});
