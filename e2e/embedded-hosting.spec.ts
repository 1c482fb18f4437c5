import { mkdir, writeFile } from 'node:fs/promises';
import { build, preview } from 'vite';
import { fullChromium, launchOptions } from '../scripts/chromium.ts';
import { apiIn } from './support/embedded-host.ts';
import { expect, test } from './support/test.ts';

const MEMORY_NOTICE = 'runs in this tab’s memory';

/** A write, and the live update that follows from it. */
async function expectToWork(page, pending: number) {
  await apiIn(page).pause();
  await expect(page).toHaveTitle(`(${pending}) Countersign`);
}

test('MSW carries the requests, also after its service worker was stopped', async ({ open, context }) => {
  const page = await open();
  const write = page.waitForResponse('**/v1/runs');
  await expectToWork(page, 1);
  expect((await write).fromServiceWorker()).toBe(true);

  const devtools = await context.newCDPSession(page);
  await devtools.send('ServiceWorker.enable');
  await devtools.send('ServiceWorker.stopAllWorkers');
  await expectToWork(page, 2);
  await expect(page.getByText(MEMORY_NOTICE)).toBeHidden();
});

test('a hard reload keeps the data, and loads the page once', async ({ open, context }) => {
  const page = await open();
  await expectToWork(page, 1);
  // With a second tab the service worker stays registered.
  await expectToWork(await open('/', { page: await context.newPage() }), 2);

  let loads = 0;
  page.on('load', () => loads++);
  const devtools = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent('load'), devtools.send('Page.reload', { ignoreCache: true })]);
  await expectToWork(page, 3);
  expect(loads).toBe(1);
});

test('when storage is full a write is refused, and nothing is lost', async ({
  api,
  open,
  context,
  baseURL,
}) => {
  const page = await open();
  const { id } = await api.pause();
  const devtools = await context.newCDPSession(page);
  const setQuota = (quotaSize?: number) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: baseURL, quotaSize });

  await setQuota(1);
  const calls = Array.from({ length: 7 }, (_, n) => ({
    tool_call_id: `c${n}`,
    tool: 'pay',
    args: { text: 'x'.repeat(1_000_000) },
  }));
  const turn = { run_id: 'run_0123456789abcdef', agent_id: 'bot', calls };
  const refused = await api.send('agent', 'POST', '/v1/turns', turn);
  expect(refused.body).toMatchObject({ status: 503, detail: expect.stringContaining('storage is full') });
  expect((await api.get('/v1/approvals')).items).toMatchObject([{ id }]);

  await setQuota();
  await page.reload();
  await expectToWork(page, 2);
});

test.describe('with service workers blocked', () => {
  test.use({ serviceWorkers: 'block' });

  test('it works, and keeps its data', async ({ open }) => {
    const page = await open();
    await expectToWork(page, 1);
    await page.reload();
    await expectToWork(page, 2);
  });
});

test('where the browser blocks all storage, it runs in memory and says so', async ({
  playwright,
  baseURL,
}, info) => {
  test.skip(!fullChromium, 'It needs a full Chromium on the PATH.');
  const profile = info.outputPath('profile');
  await mkdir(`${profile}/Default`, { recursive: true });
  const blocking = { profile: { default_content_setting_values: { cookies: 2 } } };
  await writeFile(`${profile}/Default/Preferences`, JSON.stringify(blocking));
  const context = await playwright.chromium.launchPersistentContext(profile, {
    ...launchOptions,
    executablePath: fullChromium,
  });
  const page = await context.newPage();
  await page.goto(`${baseURL}/?pending=0`);
  await expect(page.getByText(MEMORY_NOTICE)).toContainText('blocks storage');
  await expectToWork(page, 1);
  await context.close();
});

test('under a base path on plain HTTP it runs in memory, and on localhost it keeps its data', async ({
  playwright,
}, info) => {
  const config = { base: '/try/', logLevel: 'warn', build: { outDir: info.outputPath('site') } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { port: 0, host: '127.0.0.1', allowedHosts: true } });
  const { port } = server.httpServer.address();
  const args = [...launchOptions.args, '--host-resolver-rules=MAP demo.test 127.0.0.1', '--no-proxy-server'];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  try {
    const page = await browser.newPage();
    await page.goto(`http://demo.test:${port}/try/?pending=0`);
    await expect(page.getByText(MEMORY_NOTICE)).toContainText('Plain HTTP');
    await expectToWork(page, 1);

    await page.goto(`http://127.0.0.1:${port}/try/settings?pending=0`);
    await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
    await expectToWork(page, 1);
    await page.reload();
    await expectToWork(page, 2);
  } finally {
    await browser.close();
    await server.close();
  }
});
