import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { withBackend } from '#server/storage.ts';
import { visitorOf } from '#server/testing/client.ts';
import { countersign, newFolder } from '#server/testing/command.ts';
import { siteForTest } from '#server/testing/each-store.ts';
import { spawnServer } from '#server/testing/server.ts';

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
  const backUp = () => countersign(['backup', copy, '--data', site.data]);
  expect((await backUp()).stdout).toBe(`${join(copy, 'countersign.db')}\n`);
  expect(await backUp()).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });

  const restored = await spawnServer({ data: copy });
  onTestFinished(() => restored.kill().then(() => {}));
  const headers = { Authorization: `Bearer ${site.keys.admin}` };
  expect((await fetch(`${restored.url}/v1/approvals/${id}`, { headers })).status).toBe(200);
});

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
