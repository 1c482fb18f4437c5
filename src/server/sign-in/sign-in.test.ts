import { expect, onTestFinished, test } from 'vitest';
import { visitorOf } from '../testing/client.ts';
import { onEachStore, siteForTest } from '../testing/each-store.ts';
import { startIdentityProvider } from '../testing/identity-provider.ts';
import { PASSWORD, type TestSite } from '../testing/site.ts';

const ADA = 'ada@example.com';

const signIn = (site: TestSite, email: string, password: string, headers = {}) =>
  visitorOf(site.url).send('POST', '/auth/sign-in', { email, password }, headers);

onEachStore((newStore) => {
  test('the printed link creates the owner, once', async () => {
    const site = await siteForTest({}, await newStore());
    const token = site.setUpLink.split('#')[1];
    const visitors = [visitorOf(site.url), visitorOf(site.url)];
    const answers = await Promise.all(
      visitors.map((visitor, at) =>
        visitor.send('POST', '/auth/invitation/accept', {
          token,
          email: `owner${at}@example.com`,
          name: 'Olga',
          password: PASSWORD,
        }),
      ),
    );
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 404]);
    const owner = visitors[answers.findIndex(({ status }) => status === 200)];
    expect((await owner.send('GET', '/v1/me')).body).toMatchObject({ name: 'Olga', role: 'owner' });
    expect((await owner.send('GET', '/v1/members')).body.total).toBe(1);
  });

  test('a session is an HttpOnly cookie, which signing out, a new password and time each end', async () => {
    const site = await siteForTest({}, await newStore());
    const first = await site.join(ADA, 'admin');
    const second = visitorOf(site.url);
    const answer = await second.send('POST', '/auth/sign-in', {
      email: ' Ada@Example.com',
      password: PASSWORD,
    });
    expect(answer.headers.get('Set-Cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    expect(answer.body).toEqual({});

    const Cookie = [...second.cookies.values()].join('; ');
    const unsigned = { Cookie: Cookie.replace(/\.[^.]+$/, '.forged') };
    expect((await second.send('GET', '/v1/me', undefined, unsigned)).status).toBe(401);
    await second.send('POST', '/auth/sign-out');
    expect((await second.send('GET', '/v1/me', undefined, { Cookie })).status).toBe(401);

    await second.send('POST', '/auth/sign-in', { email: ADA, password: PASSWORD });
    const change = (current: string) =>
      first.send('POST', '/auth/password', { current, password: 'another one' });
    expect((await change('a wrong guess')).status).toBe(403);
    expect((await change(PASSWORD)).status).toBe(200);
    expect((await second.send('GET', '/v1/me')).status).toBe(401);
    expect((await first.send('GET', '/v1/me')).status).toBe(200);

    await site.advance(8 * 24 * 60);
    expect((await first.send('GET', '/v1/me')).status).toBe(401);
  });

  test('a member signs in through the identity provider, and nobody else does', async () => {
    const provider = await startIdentityProvider();
    onTestFinished(provider.close);
    const site = await siteForTest(provider.env, await newStore());

    async function arrive(person: object) {
      Object.assign(provider.person, person);
      const visitor = visitorOf(site.url);
      let place = (await visitor.send('POST', '/auth/oidc', { next: '/history?q=1' })).body.url;
      while (!place.startsWith('/')) {
        const next = (await visitor.send('GET', place)).headers.get('Location');
        place = place.startsWith(site.url) ? next : new URL(next, place).href;
      }
      return { place, me: (await visitor.send('GET', '/v1/me')).body };
    }

    const visitor = visitorOf(site.url);
    expect((await visitor.send('POST', '/auth/oidc')).code).toBe('UNAVAILABLE');
    provider.register(site.url);
    expect((await visitor.send('POST', '/auth/oidc', { next: '//elsewhere.example' })).status).toBe(400);
    await visitor.send('POST', '/auth/invitation/accept', {
      token: await site.invite(ADA, 'manager'),
      name: 'Ada',
    });

    const refused = (error: string) => ({ place: expect.stringContaining(error), me: { status: 401 } });
    expect(await arrive({ sub: 'a', email: 'stranger@example.com' })).toMatchObject(
      refused('signup_disabled'),
    );
    expect(await arrive({ sub: 'b', email: ADA, email_verified: false })).toMatchObject(
      refused('not_linked'),
    );
    const ada = await arrive({ sub: 'c', email: ADA, email_verified: true });
    expect(ada).toMatchObject({ place: '/history?q=1', me: { name: 'Ada', role: 'manager' } });

    await site.must('owner', 'DELETE', `/v1/members/${ada.me.id}`);
    expect(await arrive({})).toMatchObject(refused('/sign-in?error='));
  });
});

test('there is no open sign-up', async () => {
  const site = await siteForTest();
  const visitor = visitorOf(site.url);
  const person = { email: ADA, name: 'Ada', password: PASSWORD };
  expect((await visitor.send('POST', '/auth/sign-up/email', person)).status).toBe(404);
  expect((await visitor.send('POST', '/auth/invitation/accept', { ...person, token: '' })).status).toBe(404);
  expect((await signIn(site, ADA, PASSWORD)).status).toBe(401);
});

test('an invitation is for its own address, and ends when it is replaced or old', async () => {
  const site = await siteForTest();
  const visitor = visitorOf(site.url);
  const accept = (token: string) =>
    visitor.send('POST', '/auth/invitation/accept', {
      token,
      email: 'other@example.com',
      name: 'A',
      password: PASSWORD,
    });

  const old = await site.invite('late@example.com', 'viewer');
  await site.advance(7 * 24 * 60);
  const replaced = await site.invite(ADA, 'admin');
  const current = await site.invite(ADA, 'reviewer');
  expect([(await accept(old)).status, (await accept(replaced)).status]).toEqual([404, 404]);
  await accept(current);
  expect((await site.must('admin', 'GET', '/v1/members')).items).toMatchObject([
    { email: ADA, role: 'reviewer' },
  ]);
});

test('guesses are limited, in parallel too, without locking the member out elsewhere', async () => {
  const site = await siteForTest({ COUNTERSIGN_PROXIES: '1' });
  await site.join(ADA, 'admin');
  const from = (address: string) => ({ 'X-Forwarded-For': address });

  const guesses = await Promise.all(
    Array.from({ length: 9 }, (_, at) => signIn(site, ADA, `guess ${at}`, from(`made-up-${at}, 192.0.2.1`))),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(5);
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(4);
  expect((await signIn(site, ADA, PASSWORD, from('192.0.2.1'))).status).toBe(429);
  expect((await signIn(site, ADA, PASSWORD, from('192.0.2.2'))).status).toBe(200);
  await site.advance(15);
  expect((await signIn(site, ADA, PASSWORD, from('192.0.2.1'))).status).toBe(200);
});

test("another site's page can neither decide nor sign in, and no GET decides", async () => {
  const site = await siteForTest();
  const ada = await site.join(ADA, 'admin');
  const { id } = await site.pause();
  const path = `/v1/approvals/${id}/decision`;

  for (const headers of [
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
    { Origin: '' },
    { 'Sec-Fetch-Site': 'same-site' },
  ]) {
    expect((await ada.send('POST', path, { action: 'approve' }, headers)).status).toBe(403);
    expect((await ada.send('POST', '/auth/sign-out', {}, headers)).status).toBe(403);
  }
  expect((await signIn(site, ADA, PASSWORD, { Origin: 'https://elsewhere.example' })).status).toBe(403);
  expect((await ada.send('GET', `${path}?action=approve`)).status).toBe(404);
  expect((await ada.send('POST', path, { action: 'reject' })).body.status).toBe('rejected');
});

test('behind TLS the cookie is Secure, and links use the public address', async () => {
  const Origin = 'https://approvals.example.com';
  const site = await siteForTest({ COUNTERSIGN_PUBLIC_URL: `${Origin}/` });
  await site.join(ADA, 'admin');
  expect(site.setUpLink).toMatch(`${Origin}/set-up#`);
  expect((await signIn(site, ADA, PASSWORD, { Origin })).headers.get('Set-Cookie')).toMatch(/; Secure$/);
});
