import { expect, test } from 'vitest';
import { countersign } from './testing/cli.ts';
import { useDesk } from './testing/use-desk.ts';

const { desk } = useDesk();
const event = (tool_name: string, tool_input: object) =>
  JSON.stringify({ hook_event_name: 'PreToolUse', session_id: desk.agent, tool_name, tool_input });
const start = (input: string, flags: string[] = [], env = {}) =>
  countersign(['hook', '--agent', desk.agent, ...flags], { ...desk.env, ...env }, input);

async function hook(...args: Parameters<typeof start>) {
  const { code, stdout, stderr } = await start(...args);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout && JSON.parse(stdout).hookSpecificOutput;
}
const denied = (reason: RegExp) => ({
  hookEventName: 'PreToolUse',
  permissionDecision: 'deny',
  permissionDecisionReason: expect.stringMatching(reason),
});

test("an ungated call is left to Claude Code's own permissions", async () => {
  expect(await hook(event('Read', { file_path: 'a.txt' }))).toBe('');
});

test('an edit becomes the input, a session approval covers the next call, and feedback is the reason', async () => {
  const decision = { action: 'edit', edited_args: { command: 'ls -l' }, scope: 'session' };
  const [edited] = await Promise.all([hook(event('Bash', { command: 'ls' })), desk.decide(decision)]);
  expect(edited).toMatchObject({
    permissionDecision: 'allow',
    updatedInput: { command: 'ls -l' },
    additionalContext: expect.stringContaining('edited'),
  });
  expect(await hook(event('Bash', { command: 'pwd' }))).toMatchObject({ permissionDecision: 'allow' });

  const [declined, approval] = await Promise.all([
    hook(event('mcp__crm__delete', { id: 1 })),
    desk.decide({ action: 'reject', feedback: 'Archive it' }),
  ]);
  expect(declined).toEqual(denied(/Archive it/));
  expect(approval.source).toBe('policy');
});

test('it denies before its timeout, and the same call picks the approval up once', async () => {
  const write = () => hook(event('Write', { file_path: 'a.txt' }), ['--wait', '1']);
  expect(await write()).toEqual(denied(/pending.*\/approvals\//));
  await desk.decide({ action: 'approve' });
  expect(await write()).toMatchObject({ permissionDecision: 'allow' });
  expect(await write()).toEqual(denied(/pending/));
});

test.each([
  ['input that is not JSON', '{', {}, /JSON/],
  ['another event', '{"hook_event_name":"Stop"}', {}, /PreToolUse/],
  ['no address', undefined, { COUNTERSIGN_URL: '' }, /COUNTERSIGN_URL/],
  ['a wrong key', undefined, { COUNTERSIGN_API_KEY: 'wrong' }, /key/],
])('it denies on %s', async (_failure, input, env, reason) => {
  expect(await hook(input ?? event('Read', {}), [], env)).toEqual(denied(reason));
});

test('input past the limit is blocked by name', async () => {
  expect(await start(event('Write', { content: 'x'.repeat(8 * 1024 * 1024) }))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('limit of 8 MiB'),
  });
});

test('a mistyped flag or a signal ends it with the code that blocks', async () => {
  expect((await start(event('Read', {}), ['--wiat', '5'])).code).toBe(2);
  const waiting = start(event('Bash', { command: 'ls' }));
  await desk.pending();
  waiting.child.kill('SIGTERM');
  expect((await waiting).code).toBe(2);
});
