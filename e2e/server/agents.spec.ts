import { once } from 'node:events';
import { mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { deskAt, playElsewhere, type Desk } from '#sdk/testing/desk.ts';
import { connectThroughProxy, FILESYSTEM_SERVER, textOf } from '#sdk/testing/mcp.ts';
import { button, card, prefer } from '../support/console.ts';
import { expect, test as base } from '../support/test.ts';

const test = base.extend<{ desk: Desk; folder: string }>({
  async folder({}, use, { outputDir }) {
    mkdirSync(outputDir, { recursive: true });
    await use(realpathSync(outputDir));
  },
  async desk({ server, api, page, folder }, use) {
    await prefer(page, { holdSeconds: 0 });
    const keyFor = async (role: string) =>
      (await api.must('admin', 'POST', '/v1/keys', { name: role, role })).key;
    const keys = { agent: await keyFor('agent'), reviewer: await keyFor('reviewer') };
    await use(deskAt({ url: server.url, data: folder, keys }));
  },
});

async function edit(page: Page, field: RegExp, value: string) {
  await button(page, 'Edit').click();
  await card(page).getByLabel(field).fill(value);
  await button(page, 'Approve as edited').click();
}

for (const framework of ['langchain', 'ai-sdk', 'openai-agents']) {
  test(`${framework}: killed while it waits, it is resumed elsewhere and runs the browser's edit once`, async ({
    desk,
    open,
  }) => {
    const refunds = [49.9, 5].map((amount) => ['refund', { order: 'A1', amount }]);
    const script = desk.script([refunds], { suspend: true });
    const agent = playElsewhere(framework, script);
    const { pause } = await agent.played;
    await agent.kill();

    const [first, second] = pause.approvals.map(({ url }) => new URL(url).pathname);
    const page = await open(first);
    await edit(page, /^amount/i, '12.50');
    await expect.poll(async () => (await desk.all())[0].status).toBe('approved');
    await open(second);
    await button(page, 'Decline').click();
    await card(page).getByRole('textbox').fill('One refund is enough');
    await button(page, 'Decline').click();
    await desk.client.runs.wait(pause.runId);

    const resume = () => playElsewhere(framework, { ...script, resume: pause.runId }).played;
    const raced = await Promise.all([resume(), resume()]);
    expect(raced).toContainEqual({
      heard: [expect.stringContaining('"amount":12.50'), expect.stringContaining('One refund is enough')],
    });
    expect(desk.ran()).toEqual([['refund', { order: 'A1', amount: 12.5 }]]);
  });
}

test("MCP: after the proxy is killed, another one runs the browser's edit once", async ({
  desk,
  open,
  folder,
}) => {
  const path = join(folder, 'note.txt');
  const call = { name: 'write_file', arguments: { path, content: 'From the model' } };
  const connect = () =>
    connectThroughProxy(desk, ['--wait', '30', process.execPath, FILESYSTEM_SERVER, folder]);
  const killed = await connect();
  const lost = expect(killed.callTool(call)).rejects.toThrow();
  const [{ id }] = await desk.pending();
  process.kill(killed.pid, 'SIGKILL');
  await lost;

  const client = await connect();
  const answer = client.callTool(call);
  const page = await open(`/approvals/${id}`);
  await edit(page, /^content/i, 'From the browser');
  expect(textOf(await answer)).toContain('A reviewer edited this call');
  expect(readFileSync(path, 'utf8')).toBe('From the browser');
  expect(await desk.all()).toHaveLength(1);
  await client.close();
});

test("the session WebSocket takes the console's cookie, but not from another site's page", async ({
  open,
  server,
}) => {
  const page = await open('/');
  const address = `${server.baseURL.replace('http', 'ws')}/v1/sessions/one/ws`;
  const connect = () =>
    page.evaluate(
      (url) =>
        new Promise((done) =>
          Object.assign(new WebSocket(url), { onopen: () => done(true), onerror: () => done(false) }),
        ),
      address,
    );
  expect(await connect()).toBe(true);

  // The same host on another port, which is sent the cookie.
  const other = createServer((_, response) => response.end('Elsewhere'));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  await page.goto(`http://countersign.test:${other.address().port}`);
  expect(await connect()).toBe(false);
  other.close();
});
