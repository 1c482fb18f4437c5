import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { newFolder } from '../testing/command.ts';
import { siteForTest } from '../testing/each-store.ts';
import { servePages } from './pages.ts';

test('assets are sent compressed and cached for good, and every screen gets the guarded page', async () => {
  const root = newFolder();
  mkdirSync(join(root, 'assets'));
  writeFileSync(join(root, 'index.html'), 'page');
  writeFileSync(join(root, 'assets/main-1.js'), 'script');
  writeFileSync(join(root, 'assets/main-1.js.gz'), gzipSync('script'));
  const app = new Hono().get('*', servePages(root));

  const asset = await app.request('/assets/main-1.js', { headers: { 'Accept-Encoding': 'gzip, deflate' } });
  expect(Object.fromEntries(asset.headers)).toMatchObject({
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('javascript'),
    'cache-control': expect.stringContaining('immutable'),
  });
  for (const path of ['/', '/approvals/apr_1', '/agents/orders.refund']) {
    const page = await app.request(path);
    expect(await page.text()).toBe('page');
    expect(Object.fromEntries(page.headers)).toMatchObject({
      'cache-control': 'no-cache',
      'x-frame-options': 'DENY',
      'content-security-policy': expect.stringMatching(
        /script-src 'self' 'unsafe-eval';.*frame-ancestors 'none'/,
      ),
    });
  }
  const missing = await app.request('/assets/main-0.js');
  expect([missing.status, missing.headers.get('Cache-Control')]).toEqual([404, 'no-cache']);
});

test('metrics are for this machine, or for whoever has the token', async () => {
  const scrape = async ({ url }, headers = {}) => {
    const answer = await fetch(`${url}/metrics`, { headers });
    return answer.ok ? answer.text() : answer.status;
  };
  const local = await siteForTest();
  await local.pause();
  expect(await scrape(local)).toContain('countersign_approvals_pending 1');
  expect(await scrape(local, { 'X-Forwarded-For': '192.0.2.1' })).toBe(401);

  const guarded = await siteForTest({ COUNTERSIGN_METRICS_TOKEN: 'for prometheus' });
  expect(await scrape(guarded)).toBe(401);
  expect(await scrape(guarded, { Authorization: 'Bearer for prometheus' })).toContain(
    'countersign_approvals_pending 0',
  );
});

test('a list is compressed for a caller on another machine', async () => {
  const site = await siteForTest({ COUNTERSIGN_PROXIES: '1' });
  await site.pause();
  const near = await site.send('admin', 'GET', '/v1/approvals');
  const far = await site.send('admin', 'GET', '/v1/approvals', undefined, { 'X-Forwarded-For': '192.0.2.1' });
  expect([near, far].map(({ headers }) => headers.get('Content-Encoding'))).toEqual([null, 'gzip']);
  expect(far.body).toEqual(near.body);
  expect(far.headers.has('X-Server-Time')).toBe(true);
});
