import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { countersign } from '../testing/cli.ts';
import { useDesk } from '../testing/use-desk.ts';

const { desk } = useDesk();
const ECHO = fileURLToPath(new URL('../testing/echo-server.ts', import.meta.url));
const call = (id: number, args: string) =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"echo","arguments":${args}}}`;

function start(env = {}) {
  const proxy = countersign(['mcp', '--agent', desk.agent, process.execPath, ECHO], { ...desk.env, ...env });
  onTestFinished(() => (proxy.child.kill(), proxy.then(() => {})));
  const lines = createInterface(proxy.child.stdout)[Symbol.asyncIterator]();
  const ask = async (line: string) => (proxy.child.stdin.write(`${line}\r\n`), (await lines.next()).value);
  return { proxy, ask };
}

test('numbers stay exact both ways, and the server sees only what the reviewer saw', async () => {
  const { proxy, ask } = start();
  const args = '{"id":18446744073709551617,"price":1.10,"__proto__":{"a":null}}';
  const [answer, approval] = await Promise.all([
    ask(call(1, `${args},"Arguments":{"id":2}`)),
    desk.decide({ action: 'approve' }),
  ]);
  expect(JSON.stringify(approval.requested_action.args)).toBe(args);
  expect(JSON.parse(answer).result.content[0].text).toBe(call(1, args));
  expect(answer).toContain('"structuredContent":{"id":9007199254740993}');

  for (const [line, cause] of [
    ['{oops', 'JSON'],
    [`[${call(2, '{}')}]`, 'Batches'],
    [call(3, '{"a":1,"a":2}'), 'appears twice'],
    [call(4, '[]'), 'as an object'],
    [call(5, '{}').replace('"id":5,', ''), 'an id'],
  ])
    expect(JSON.parse(await ask(line)).error.message).toContain(cause);
  expect(await desk.all()).toHaveLength(1);

  proxy.child.stdin.end();
  expect(await proxy).toMatchObject({ code: 0, stderr: 'Starting up\n' });
});

test('a server that dies in a call ends the proxy, and the card says so', async () => {
  const { proxy, ask } = start();
  const [answer, { run_id }] = await Promise.all([
    ask(call(1, '{"crash":true}')),
    desk.decide({ action: 'approve' }),
  ]);
  expect(answer).toContain('may or may not have run');
  expect(await proxy).toMatchObject({ code: 1, stderr: expect.stringContaining('ended with code 3') });
  expect((await desk.client.runs.get(run_id)).calls[0].ok).toBe(false);
});

test('nothing runs when Countersign refuses the key', async () => {
  const { result } = JSON.parse(await start({ COUNTERSIGN_API_KEY: 'wrong' }).ask(call(1, '{}')));
  expect(result).toEqual({
    isError: true,
    content: [{ type: 'text', text: expect.stringMatching(/did not run.*key/) }],
  });
});

test.each([
  [[], 'Name one MCP server'],
  [['--url', 'example'], 'http://'],
  [['--', './no-such-server'], 'could not be started'],
])('%j is refused with its cause', async (args, cause) => {
  expect(await countersign(['mcp', ...args], desk.env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});
