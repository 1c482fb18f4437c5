import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { settingsSchema } from '#server/settings.ts';
import { newFolder } from '#server/testing/command.ts';
import { siteForTest } from '#server/testing/each-store.ts';
import { eventually } from '#server/testing/eventually.ts';
import { ALLOW_LOOPBACK, startReceiver } from '#server/testing/receiver.ts';
import { CLI } from '#server/testing/server.ts';

const read = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');
const block = (page: string, language: string) => read(page).split(`\`\`\`${language}\n`)[1].split('```')[0];

async function shell(script: string, env: object, cwd?: string) {
  const command = `countersign() { "${process.execPath}" "${CLI}" "$@"; }\n${script}`;
  return promisify(execFile)('sh', ['-ec', command], { cwd, env: { PATH: process.env.PATH, ...env } });
}

test("the server's page names every setting, and its commands run", async () => {
  for (const name of Object.keys(settingsSchema.shape))
    expect(read('server.md')).toContain(`COUNTERSIGN_${name}`);
  const folder = newFolder();
  expect((await shell(block('server.md', 'sh'), {}, folder)).stdout).toContain('Added ada@example.com');
  expect(existsSync(join(folder, 'nightly.db'))).toBe(true);
});

test("the webhook's example adds one, whose deliveries have the fields shown", async () => {
  const [receiver, site] = [await startReceiver(), await siteForTest(ALLOW_LOOPBACK)];
  onTestFinished(receiver.close);
  const script = block('webhooks.md', 'sh').replace(/"url": "[^"]+"/, `"url": "${receiver.url}"`);
  await shell(script, { COUNTERSIGN_URL: site.url, COUNTERSIGN_API_KEY: site.keys.admin });
  await site.pause();

  await eventually(() => receiver.received).toHaveLength(1);
  const fieldsOf = (event) => [event.type, ...Object.keys(event), ...Object.keys(event.data).sort()];
  expect(fieldsOf(receiver.received[0].body)).toEqual(fieldsOf(JSON.parse(block('webhooks.md', 'json'))));
});
