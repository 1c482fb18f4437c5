import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { REFUSAL_STATUS } from '#core/refusal.ts';
import { startTestServer } from '#server/testing/server.ts';

const page = readFileSync(new URL('api.md', import.meta.url), 'utf8');
const server = await startTestServer();
afterAll(server.stop);

test('the example runs', async () => {
  const [, code] = /```js\n(.*?)```/s.exec(page);
  const env = {
    COUNTERSIGN_URL: server.url,
    AGENT_KEY: server.keys.agent,
    REVIEWER_KEY: server.keys.reviewer,
  };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], {
    env,
  });
  expect(stdout).toBe('Refunding 9900\n');
});

test('each endpoint that it names exists', async () => {
  const { paths } = await (await fetch(`${server.url}/v1/openapi.json`)).json();
  const named = [...page.matchAll(/`([A-Z]+) (\/v1\/[\w/:-]+)`/g)];
  const missing = named.filter(
    ([, method, path]) => !paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()],
  );
  expect(named.length).toBeGreaterThan(30);
  expect(missing.map(([text]) => text)).toEqual([]);
});

test('each error code that it names has that status', () => {
  const rows = [...page.matchAll(/^\| ([\d, ]+) \| (.*?) \|/gm)];
  expect(rows.length).toBeGreaterThan(15);
  for (const [, statuses, codes] of rows) {
    for (const [code] of codes.matchAll(/\w+/g)) expect(statuses).toContain(String(REFUSAL_STATUS[code]));
  }
});
