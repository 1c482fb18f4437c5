import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '#server/backup.ts';
import { withBackend } from '#server/storage.ts';
import { visitorOf } from '#server/testing/client.ts';
import { countersign, newFolder } from '#server/testing/command.ts';
import { newDatabaseUrl, siteForTest } from '#server/testing/each-store.ts';
import { POSTGRES_URL } from '#server/testing/postgres.ts';
import { spawnServer } from '#server/testing/server.ts';
import { PASSWORD } from '#server/testing/site.ts';

test('keys create prints just a key, which a running server takes until it is revoked', async () => {
  const site = await siteForTest();
  const data = ['--data', site.data];
  const { stdout, stderr } = await countersign([
    'keys',
    'create',
    '--role',
    'agent',
    '--tenant',
    'acme',
    ...data,
  ]);
  expect({ stdout, stderr }).toEqual({ stdout: expect.stringMatching(/^csk_[\w-]{43}\n$/), stderr: '' });
  const key = stdout.trim();
  expect(await site.must(key, 'GET', '/v1/me')).toMatchObject({ role: 'agent', tenant_id: 'acme' });
  await countersign(['keys', 'revoke', key, ...data]);
  expect((await site.send(key, 'GET', '/v1/me')).status).toBe(401);
});

test('keys create says so when it finds no database, and starts one', async () => {
  const data = newFolder();
  expect(await countersign(['keys', 'create', '--role', 'agent', '--data', data])).toMatchObject({
    stdout: expect.stringMatching(/^csk_\S+\n$/),
    stderr: expect.stringContaining(`Starting a new database in ${data}.`),
  });
});

test('users add reads the password as people pipe it, and set-password replaces it', async () => {
  const site = await siteForTest();
  const ada = ['--email', 'Ada@Example.com ', '--data', site.data];
  const visitor = visitorOf(site.url);
  const signIn = (password: string) =>
    visitor.send('POST', '/auth/sign-in', { email: 'ada@example.com', password });
  const add = (input: string) => countersign(['users', 'add', '--role', 'owner', ...ada], { input });

  expect(await add('short\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('at least 8 characters'),
  });
  expect((await add('\uFEFFwith a space \r\n')).stdout).toBe('Added ada@example.com as owner.\n');
  expect((await signIn('with a space ')).status).toBe(200);
  const token = site.setUpLink.split('#')[1];
  expect((await visitor.send('POST', '/auth/invitation', { token })).status).toBe(404);

  await countersign(['users', 'set-password', ...ada], { input: 'another password' });
  expect((await visitor.send('GET', '/v1/me')).status).toBe(401);
  expect((await signIn('another password')).status).toBe(200);
});

test('a backup of a live database can be served, and is never overwritten', async () => {
  const site = await siteForTest();
  const { id } = await site.pause();
  const copy = newFolder();
  const backUpLive = () => countersign(['backup', copy, '--data', site.data]);
  expect((await backUpLive()).stdout).toBe(`${join(copy, 'countersign.db')}\n`);
  expect(await backUpLive()).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });

  const restored = await spawnServer({ data: copy });
  onTestFinished(() => restored.kill().then(() => {}));
  const headers = { Authorization: `Bearer ${site.keys.admin}` };
  expect((await fetch(`${restored.url}/v1/approvals/${id}`, { headers })).status).toBe(200);
});

test.skipIf(!POSTGRES_URL)(
  'move-to-postgres takes everything along, and leaves no second store in service',
  async () => {
    const [site, data, DATABASE_URL] = [await siteForTest(), newFolder(), await newDatabaseUrl()];
    const ada = await site.join('ada@example.com', 'admin');
    const paused = [];
    for (const city of ['Oslo', 'Lima', 'Lima\u0000'])
      paused.push(await site.pause({ args: { city, currency: 'USD' } }));
    await site.decide('admin', paused[0].id);
    await site.must('agent', 'POST', `/v1/runs/${paused[0].runId}/calls/c0/claim`, { claim_id: 'first' });
    const move = (from: string) =>
      countersign(['move-to-postgres', '--data', from], { env: { DATABASE_URL } });
    expect((await move(site.data)).stderr).toContain('Stop the server first');

    backUp({ data: site.data }, data);
    expect(await move(data)).toMatchObject({ code: 0, stderr: '' });
    expect(readdirSync(data)).toEqual(['countersign.db.moved']);
    const moved = await siteForTest({}, DATABASE_URL);
    for (const path of [
      'approvals?q=lima',
      'approvals?q=usd+os',
      'approvals/summary',
      'runs',
      'members',
      'me',
    ]) {
      const after = await ada.send('GET', `${moved.url}/v1/${path}`);
      expect(after.body).toEqual((await ada.send('GET', `/v1/${path}`)).body);
    }
    const signIn = await visitorOf(moved.url).send('POST', '/auth/sign-in', {
      email: 'ada@example.com',
      password: PASSWORD,
    });
    expect(signIn.status).toBe(200);
    const claim = await moved.send(site.keys.agent, 'POST', `/v1/runs/${paused[0].runId}/calls/c0/claim`, {
      claim_id: 'second',
    });
    expect(claim.code).toBe('hitl_resume_in_progress');
    await moved.pause({ tool: 'another' });

    backUp({ data: site.data }, data);
    expect((await move(data)).stderr).toContain('has Countersign data already');
  },
);

test('a mistake is named, and creates nothing', async () => {
  const [site, data] = [await siteForTest(), newFolder()];
  const refusal = async (args: string[], env = {}) => {
    const { code, stderr } = await countersign([...args, '--data', data], { env });
    return code === 1 && stderr;
  };
  expect(await refusal(['backup'])).toContain('There is no database in');
  expect(await refusal(['serve', '--host', ''])).toContain('It is empty');
  expect(await refusal(['serve'], { COUNTERSIGN_SMTP_URL: 'smtp://127.0.0.1' })).toContain(
    'COUNTERSIGN_MAIL_FROM',
  );
  expect(await refusal(['serve'], { DATABASE_URL: 'mysql://127.0.0.1' })).toContain('postgres://');
  expect(readdirSync(data)).toEqual([]);

  expect(await refusal(['serve', '--port', new URL(site.url).port])).toContain('is in use');
  await withBackend({ data }, ({ db }) =>
    sql`insert into kysely_migration values ('999-future', '')`.execute(db),
  );
  expect(await refusal(['serve', '--port', '0'])).toContain('a newer release');
});
