import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clientOf } from '../testing/client.ts';
import { onEachStore, siteForTest } from '../testing/each-store.ts';
import { addKeys } from '../testing/server.ts';
import { PASSWORD } from '../testing/site.ts';

onEachStore((newStore) => {
  test('removing a member ends their session, streams, keys and invitations at once', async () => {
    const site = await siteForTest({}, await newStore());
    const ada = await site.join('ada@example.com', 'admin');
    const { key } = (await ada.send('POST', '/v1/keys', { name: 'Script', role: 'admin' })).body;
    const grandchild = (await site.must(key, 'POST', '/v1/keys', { name: 'Bot', role: 'agent' })).key;
    await site.invite('friend@example.com', 'admin', key);
    const streams = [await ada.open('GET', '/v1/events'), await site.open(key, 'GET', '/v1/events')];

    await site.must('owner', 'DELETE', `/v1/members/${ada.id}`);
    await site.pause();
    for (const stream of streams) expect(await stream.text()).not.toContain('event:');
    expect((await ada.send('GET', '/v1/me')).status).toBe(401);
    for (const gone of [key, grandchild]) expect((await site.send(gone, 'GET', '/v1/me')).status).toBe(401);
    expect((await site.must('owner', 'GET', '/v1/invitations')).items).toEqual([]);
    const again = await ada.send('POST', '/auth/sign-in', { email: 'ada@example.com', password: PASSWORD });
    expect(again.status).toBe(401);
  });

  test("demoting a member lowers their keys and ends their streams, and promoting doesn't raise the keys", async () => {
    const site = await siteForTest({}, await newStore());
    const ada = await site.join('ada@example.com', 'admin');
    const keyOf = async (role: string) => (await ada.send('POST', '/v1/keys', { name: role, role })).body.key;
    const [adminKey, agentKey] = [await keyOf('admin'), await keyOf('agent')];
    const stream = await ada.open('GET', '/v1/events');
    const { id } = await site.pause();

    await site.must('owner', 'PATCH', `/v1/members/${ada.id}`, { role: 'viewer' });
    expect(await stream.text()).not.toContain('member.updated');
    expect((await ada.send('POST', `/v1/approvals/${id}/decision`, { action: 'approve' })).status).toBe(403);
    expect((await site.decide(adminKey, id)).status).toBe(403);
    expect((await site.send(agentKey, 'GET', '/v1/me')).status).toBe(401);

    await site.must('owner', 'PATCH', `/v1/members/${ada.id}`, { role: 'admin' });
    expect((await site.must(adminKey, 'GET', '/v1/me')).role).toBe('viewer');
  });

  test('tenants cannot see or change each other', async () => {
    const site = await siteForTest({ COUNTERSIGN_ALLOW_PRIVATE_WEBHOOKS: '127.0.0.1' }, await newStore());
    const other = clientOf(site.url, await addKeys(site.site.backend, 'other'));
    const ada = await site.join('ada@example.com', 'viewer');
    const { id, runId } = await site.pause();
    const created = (path: string, body: object) => site.must('admin', 'POST', path, body);
    const key = await created('/v1/keys', { name: 'Ours', role: 'agent' });
    const invitation = await created('/v1/invitations', { email: 'new@example.com', role: 'viewer' });
    const webhook = await created('/v1/webhooks', { url: site.url });

    for (const list of ['approvals', 'members', 'invitations', 'webhooks'])
      expect(await other.must('owner', 'GET', `/v1/${list}`)).toMatchObject({ items: [], total: 0 });
    for (const list of ['keys', 'audit'])
      expect((await other.send('owner', 'GET', `/v1/${list}`)).text).not.toContain(key.id);
    for (const [method, path] of [
      ['GET', `approvals/${id}`],
      ['GET', `runs/${runId}/events`],
      ['DELETE', `members/${ada.id}`],
      ['DELETE', `keys/${key.id}`],
      ['DELETE', `invitations/${invitation.id}`],
      ['DELETE', `webhooks/${webhook.id}`],
      ['GET', `webhooks/${webhook.id}/deliveries`],
      ['POST', `webhooks/${webhook.id}/replay`],
    ])
      expect((await other.send('owner', method, `/v1/${path}`)).status, path).toBe(404);
    expect((await other.send('owner', 'GET', '/v1/me', undefined, { 'X-Tenant-Id': 'default' })).status).toBe(
      403,
    );
  });
});

test('a key counts as its maker, who cannot vote again by leaving and coming back', async () => {
  const site = await siteForTest();
  await site.must('admin', 'POST', '/v1/policies', { name: 'Two', tool_pattern: '*', required_approvals: 2 });
  const { id } = await site.pause();
  const ada = await site.join('ada@example.com', 'admin');
  const made = (await ada.send('POST', '/v1/keys', { name: 'Script', role: 'admin' })).body;

  expect((await site.decide(made.key, id)).text).toContain(`apikey:${made.id}`);
  await site.must('owner', 'DELETE', `/v1/members/${ada.id}`);
  const back = await site.join('ada@example.com', 'admin');
  expect((await back.send('POST', `/v1/approvals/${id}/decision`, { action: 'approve' })).code).toBe(
    'ALREADY_VOTED',
  );
});

test('nobody hands out or takes away a rank above their own, and the last owner stays', async () => {
  const site = await siteForTest();
  const olga = await site.join('olga@example.com', 'owner');
  const ada = await site.join('ada@example.com', 'admin');
  const ownerKey = (await site.must('owner', 'GET', '/v1/me')).id.replace('apikey:', '');

  for (const [method, path, body] of [
    ['POST', 'keys', { name: 'Up', role: 'owner' }],
    ['DELETE', `keys/${ownerKey}`],
    ['POST', 'invitations', { email: 'new@example.com', role: 'owner' }],
    ['PATCH', `members/${ada.id}`, { role: 'owner' }],
    ['PATCH', `members/${olga.id}`, { role: 'viewer' }],
    ['DELETE', `members/${olga.id}`],
  ] as const)
    expect((await ada.send(method, `/v1/${path}`, body)).status, path).toBe(403);
  expect((await olga.send('DELETE', `/v1/members/${olga.id}`)).code).toBe('CONFLICT');
});

test('an agent key reads no list, and every endpoint wants a caller', async () => {
  const site = await siteForTest();
  for (const path of ['approvals', 'policies', 'audit', 'events', 'keys', 'members', 'webhooks', 'grants'])
    expect((await site.send('agent', 'GET', `/v1/${path}`)).status, path).toBe(403);

  const { paths } = await site.must('agent', 'GET', '/v1/openapi.json');
  expect(paths).toHaveProperty(['/v1/webhooks']);
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const method of Object.keys(methods)) {
      const init = { method: method.toUpperCase(), headers: { 'X-Demo-Persona': 'owner' } };
      expect((await fetch(site.url + path, init)).status, path).toBe(401);
    }
  }
  expect((await site.send('owner', 'POST', '/v1/demo/reset')).status).toBe(404);
});

test('keys, links and passwords are in no later answer, file or log line, and arguments in no log line', async () => {
  const site = await siteForTest();
  await site.join('ada@example.com', 'admin');
  const { key } = await site.must('admin', 'POST', '/v1/keys', { name: 'Bot', role: 'agent' });
  const token = await site.invite('new@example.com', 'viewer');
  const { id } = await site.pause({ args: { card: 'ARGUMENT' } });
  await site.send('admin', 'POST', `/v1/approvals/${id}/decision`, '{"edited_args": ARGUMENT');
  await site.send('admin', 'GET', '/v1/approvals?q=ARGUMENT');

  const files = readdirSync(site.data).map((name) => join(site.data, name));
  const kept = [site.logged.join(''), ...files.map((file) => readFileSync(file, 'latin1'))];
  for (const list of ['keys', 'invitations', 'members', 'audit'])
    kept.push((await site.send('owner', 'GET', `/v1/${list}`)).text);
  for (const secret of [key, token, PASSWORD]) expect(kept.some((text) => text.includes(secret))).toBe(false);
  expect(site.logged.join('')).toContain('"route":"/v1/approvals/:id/decision","status":400');
  expect(site.logged.join('')).not.toContain('ARGUMENT');
  for (const file of files) expect(statSync(file).mode & 0o077).toBe(0);
});
