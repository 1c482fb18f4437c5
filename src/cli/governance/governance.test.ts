import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withBackend } from '#server/storage.ts';
import { startTestServer, type TestServer } from '#server/testing/server.ts';
import { countersign } from '#sdk/testing/cli.ts';

const MANUAL = readFileSync(new URL('../../../docs/governance.md', import.meta.url), 'utf8');
const EXAMPLE = /```yaml\n(.*?)```/s.exec(MANUAL)![1];

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.stop());

const offline = (args: string[], input?: string) =>
  countersign(args, { COUNTERSIGN_URL: '', DATABASE_URL: '' }, input);
const online = (args: string[], input?: string, role = 'admin') =>
  countersign(
    args,
    { COUNTERSIGN_URL: server.url, COUNTERSIGN_API_KEY: server.keys[role], DATABASE_URL: '' },
    input,
  );

function saved(name: string, content: string | Buffer): string {
  writeFileSync(join(server.data, name), content);
  return join(server.data, name);
}

test("check passes the manual's example as Windows saves it, and fails a typo at its line", async () => {
  const good = saved('good.yaml', `\uFEFF${EXAMPLE.replaceAll('\n', '\r\n')}`);
  const bad = saved(
    'bad.yaml',
    'agents:\n  - name: a\n    tools:\n      - name: t\n        hitl_confg: {}\n',
  );
  const wide = saved('wide.yaml', Buffer.from(`\uFEFF${EXAMPLE}`, 'utf16le'));
  const valid = `${good} is valid: 1 agent, 2 tools, 1 policy.\n`;
  expect(await offline(['check', good])).toEqual({ code: 0, stdout: valid, stderr: '' });
  expect(await offline(['check', bad, wide, good])).toEqual({
    code: 1,
    stdout:
      `${bad}:5:9: error: Unknown key "hitl_confg". Did you mean "hitl_config"?\n` +
      `${wide}:1:1: error: The file is not UTF-8 text. Save it as UTF-8.\n${valid}`,
    stderr: '',
  });
}, 30_000);

test('apply previews, applies once, and saves nothing that is refused', async () => {
  const policies = async () => (await server.must('admin', 'GET', '/v1/policies')).total;
  const warned = await online(
    ['apply', '-', '--strict', '--json'],
    EXAMPLE.replace('agent: helper', 'agent: ghost'),
  );
  expect([warned.code, JSON.parse(warned.stdout)]).toMatchObject([
    1,
    { ok: false, applied: false, warnings: [{}] },
  ]);
  expect(await online(['apply', '-'], EXAMPLE.replace('state: true', 'state: false'))).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^-:\d+:\d+: error: Set "persistent_state: true".*\nNothing was applied/),
  });
  expect(await online(['apply', '-'], EXAMPLE, 'agent')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs the admin role'),
  });
  const { stdout } = await online(['apply', '-', '--dry-run'], EXAMPLE);
  expect(stdout).toMatch(/gate opens: kb.search for helper: policy \(.*\) -> runs\n.*Would apply 4 changes/s);
  expect(await policies()).toBe(0);

  expect(await online(['apply', '-'], EXAMPLE)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Applied 4'),
  });
  expect(await policies()).toBe(1);
  expect((await online(['apply', '-'], EXAMPLE)).stdout).toBe('Nothing to change.\n');
}, 30_000);

test('audit verify finds tampering in a database, through a server and in an export', async () => {
  const headers = { Authorization: `Bearer ${server.keys.viewer}` };
  const text = await (await fetch(`${server.url}/v1/audit/export`, { headers })).text();
  const lines = text.trim().split('\n');

  // The recipe in the manual.
  let hash = '';
  for (const entry of lines.map((line) => JSON.parse(line))) {
    const { tenant_id, seq, at, action, principal, principal_name, run_id, approval_id, tool, data } = entry;
    const fields = [
      hash,
      tenant_id,
      seq,
      Date.parse(at),
      action,
      principal,
      principal_name,
      run_id,
      approval_id,
      tool,
    ];
    hash = createHash('sha256')
      .update(JSON.stringify(fields) + JSON.stringify(data))
      .digest('hex');
  }
  const anchor = `${lines.length}:${hash}`;
  const inDatabase = () => offline(['audit', 'verify', '--data', server.data]);
  const onServer = () => online(['audit', 'verify'], undefined, 'viewer');
  const inFile = (content: string) =>
    offline(['audit', 'verify', saved('audit.jsonl', content), '--anchor', anchor]);
  const broken = (fault: string) => ({ code: 1, stdout: expect.stringContaining(fault) });

  for (const verdict of [
    await inDatabase(),
    await onServer(),
    await inFile(`\uFEFF${lines.join('\r\n')}\r\n\r\n`),
  ])
    expect(verdict).toMatchObject({ code: 0, stdout: expect.stringContaining(`intact. Anchor: ${anchor}`) });
  expect(await inFile(lines.slice(0, -1).join('\n'))).toMatchObject(
    broken(`Entry ${lines.length} is missing.`),
  );
  expect(await inFile('seq,at\r\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Line 1 is not'),
  });

  await withBackend(server.location, (backend) =>
    backend.write(async ({ db }) => {
      await db.updateTable('events').set({ principal_name: 'Else' }).where('seq', '=', 2).execute();
      await db.deleteFrom('events').where('seq', '=', lines.length).execute();
    }),
  );
  for (const verdict of [await inDatabase(), await onServer()]) {
    expect(verdict).toMatchObject(broken('Entry 2 does not match its hash'));
    expect(verdict).toMatchObject(broken(`Entry ${lines.length} is missing.`));
  }
}, 30_000);
