import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { BIN } from '../testing/cli.ts';
import { connectThroughProxy, FILESYSTEM_SERVER, textOf } from '../testing/mcp.ts';
import { useDesk } from '../testing/use-desk.ts';

const { server, desk } = useDesk();
let folder: string;
let file: string;
beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(server.data, 'files-')));
  file = join(folder, 'note.txt');
});

const upstream = () => ['--', process.execPath, FILESYSTEM_SERVER, folder];
const write = (content: string) => ({ name: 'write_file', arguments: { path: file, content } });

async function connect(flags: string[] = [], ...more) {
  const client = await connectThroughProxy(desk, [...flags, ...upstream()], ...more);
  onTestFinished(() => client.close());
  return client;
}

test('reads pass, a write waits, and the decision reaches the server or the model', async () => {
  const client = await connect();
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('write_file');
  await expect
    .poll(() => desk.client.tools.get('move_file'), { timeout: 30_000 })
    .toMatchObject({ source: 'mcp', source_slug: 'secure-filesystem-server', read_only: false });

  writeFileSync(file, 'one\u2028two');
  expect(textOf(await client.callTool({ name: 'read_text_file', arguments: { path: file } }))).toBe(
    'one\u2028two',
  );
  expect(await desk.all()).toEqual([]);

  const progress = Promise.withResolvers();
  const declined = client.callTool(write('no'), { onprogress: progress.resolve });
  const { message } = await progress.promise;
  const { id } = await desk.decide({ action: 'reject', feedback: 'Keep it' });
  expect(await declined).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Keep it') }],
  });
  expect(message).toBe(`Waiting for approval at ${server.url}/approvals/${id}`);
  expect(readFileSync(file, 'utf8')).toBe('one\u2028two');

  const edited = client.callTool(write('draft'));
  const { run_id } = await desk.decide({ action: 'edit', edited_args: write('final\r\n\u2028').arguments });
  expect(textOf(await edited)).toMatch(/^Successfully wrote.*reviewer edited this call/s);
  expect(readFileSync(file, 'utf8')).toBe('final\r\n\u2028');
  await expect
    .poll(() => desk.client.runs.get(run_id), { timeout: 30_000 })
    .toMatchObject({ status: 'completed', calls: [{ ok: true }] });

  await expect(client.callTool({ name: 'format_disk' })).rejects.toThrow(
    'There is no tool named format_disk',
  );
});

test('a call that nobody waits for never runs, and of the callers that come back for it one runs it', async () => {
  const impatient = await connect(['--wait', '0.05']);
  const pending = await impatient.callTool(write('once'));
  const [{ id, run_id }] = await desk.pending();
  expect(pending.isError).toBe(true);
  expect(textOf(pending)).toMatch(new RegExp(`has not run.*/approvals/${id}.*same call again`));

  const doomed = await connect();
  const [waiting, stop] = [Promise.withResolvers(), new AbortController()];
  const cancelled = doomed.callTool(write('once'), { signal: stop.signal, onprogress: waiting.resolve });
  await waiting.promise;
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  await doomed.ping();
  await desk.decide({ action: 'approve' });
  await doomed.callTool({ name: 'list_allowed_directories' });
  process.kill(doomed.pid, 'SIGKILL');
  expect((await desk.client.runs.get(run_id)).calls[0].claimed_at).toBeUndefined();
  expect(existsSync(file)).toBe(false);

  const raced = await Promise.all([1, 2, 3].map(() => impatient.callTool(write('once'))));
  expect(raced.filter(({ isError }) => !isError)).toHaveLength(1);
  expect(readFileSync(file, 'utf8')).toBe('once');

  rmSync(file);
  expect((await impatient.callTool(write('once'))).isError).toBe(true);
  expect(existsSync(file)).toBe(false);
});

test("a client's roots do not replace the server's folders", async () => {
  let asked = 0;
  const client = await connect([], { capabilities: { roots: {} } }, (unconnected) =>
    unconnected.setRequestHandler(
      'roots/list',
      () => (asked++, { roots: [{ uri: pathToFileURL(server.data).href }] }),
    ),
  );
  expect(textOf(await client.callTool({ name: 'list_allowed_directories' }))).toBe(
    `Allowed directories:\n${folder}`,
  );
  expect(asked).toBe(0);
});

test('a 1.x client is served, and a second server of the same tools keeps terms of its own', async () => {
  const schema = { input_schema: { type: 'object' }, source: 'mcp', source_slug: 'other', read_only: true };
  await server.must('admin', 'PUT', '/v1/tools/create_directory', schema);
  await desk.policy({ tool_pattern: 'create_directory', risk: 'critical' });

  const client = new LegacyClient({ name: 'old', version: '1' });
  const args = [BIN, 'mcp', '--agent', desk.agent, '--name', 'files', ...upstream()];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: desk.env, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());

  const answer = client.callTool({ name: 'create_directory', arguments: { path: file } });
  const approval = await desk.decide({ action: 'respond', feedback: 'Use /tmp' });
  expect(approval).toMatchObject({ tool: 'files.create_directory', risk: 'critical' });
  expect(textOf(await answer)).toContain('Use /tmp');
  expect(existsSync(file)).toBe(false);
});
