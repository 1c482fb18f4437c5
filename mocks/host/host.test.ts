import { afterEach, expect, test, vi } from 'vitest';
import { nodeSchemaChecker } from '#server/schema-checker.ts';
import { openSqlite } from '#server/sqlite.ts';
import { runAgents } from '../agents/run-agents.ts';
import { clientAs, requestAs } from './client.ts';
import { startDemoHost } from './host.ts';

const checkArguments = nodeSchemaChecker();
let host;

async function start(pending?: number) {
  host = await startDemoHost({ database: openSqlite(':memory:'), checkArguments, pending });
  const admin: any = clientAs('admin', host.fetch);
  const list = async (query = '') => (await admin('GET', `/v1/approvals?limit=200&${query}`)).items;
  return { admin, list, agent: clientAs('agent', host.fetch) as any };
}

afterEach(() => host.backend.close());

test('the demo tenant shows every kind of request, and has two weeks of history', async () => {
  const { admin, list } = await start();
  const pending = await list('status=pending');
  const kinds = (approvals, key) => new Set(approvals.map((approval) => approval[key]));
  const minutesLeft = ({ expires_at }) => (Date.parse(expires_at) - Date.now()) / 60_000;

  expect(pending.length).toBeGreaterThanOrEqual(36);
  expect(kinds(pending, 'source').size).toBe(4);
  expect(kinds(pending, 'risk').size).toBe(4);
  expect(kinds(pending, 'agent_id').size).toBe(4);
  expect(kinds(pending, 'tool')).toContain('workflow:human_task');
  expect(kinds(pending, 'batch_size')).toContain(3);
  expect(pending.filter((approval) => approval.escalated_at)).toHaveLength(1);
  expect(pending.filter((approval) => approval.approvals_so_far === 1)).toHaveLength(1);
  expect(pending.filter((approval) => minutesLeft(approval) < 15)).toHaveLength(1);

  const decided = await list('status=decided');
  expect(kinds(decided, 'status')).toEqual(
    new Set(['approved', 'rejected', 'responded', 'expired', 'cancelled']),
  );
  expect(kinds(decided, 'revision')).toContain(2);
  expect(new Set(decided.map(({ created_at }) => created_at.slice(0, 10))).size).toBeGreaterThan(11);
  expect((await admin('GET', '/v1/grants')).items).toHaveLength(2);
  expect(await admin('GET', '/v1/insights?days=14')).toMatchObject({
    always_approved: expect.arrayContaining([{ tool: 'tickets.close', approved: 16 }]),
    always_edited: [{ tool: 'ledger.post', path: '/memo' }],
  });

  for (const { requested_action, args_errors } of [...pending, ...decided]) {
    if (!requested_action.schema) continue;
    const verdict = await checkArguments(requested_action.schema, requested_action.args);
    expect(verdict).toEqual(args_errors ? { kind: 'invalid', errors: args_errors } : { kind: 'valid' });
  }
});

test.each([0, 1, 1203])('a reset to %i leaves exactly that many, and nothing of before', async (pending) => {
  const { admin } = await start(3);
  await admin('POST', '/v1/policies', { name: 'Old', tool_pattern: '*' });
  await admin('POST', '/v1/demo/clock', { advance_minutes: 5000 });
  const { now } = await admin('POST', '/v1/demo/reset', { pending });

  expect(Date.parse(now)).toBeLessThanOrEqual(Date.now());
  for (const query of ['', 'status=pending', 'view=mine', 'q=agent'])
    expect((await admin('GET', `/v1/approvals?${query}`)).total).toBe(pending);
  expect((await admin('GET', '/v1/policies')).total).toBe(0);
  expect((await admin('GET', '/v1/tools')).total > 0).toBe(pending > 0);
});

test('refuses an unknown persona and a clock that would go back', async () => {
  const { admin } = await start(0);
  expect((await host.fetch(requestAs('root' as any, '/v1/me'))).status).toBe(401);
  await expect(admin('POST', '/v1/demo/clock', { advance_minutes: -1 })).rejects.toThrow('advance_minutes');
});

test('scripted agents finish every run of their own, touch no other, and stop at a reset', async () => {
  const { admin, agent, list } = await start();
  const foreign = await agent('POST', '/v1/runs', { agent_id: 'support-agent' });
  await agent('POST', `/v1/runs/${foreign.id}/calls`, {
    calls: [{ tool_call_id: 'c', tool: 'x', args: {} }],
  });
  const runIds = new Set<string>((await list('status=pending')).map(({ run_id }) => run_id));
  const agents = runAgents(host, { quiet: true });

  const [sql] = await list('status=pending&tool=db.execute');
  await admin('POST', `/v1/approvals/${sql.id}/decision`, {
    action: 'reject',
    feedback: 'Count them first.',
  });
  await vi.waitFor(async () => {
    const [retry] = await list(`status=pending&run_id=${sql.run_id}`);
    expect(retry.requested_action.args.sql).toMatch(/^SELECT count/);
    expect(retry.reasoning_summary).toContain('Count them first.');
  }, 30_000);

  const ids = (await list('status=pending')).map(({ id }) => id);
  for (const persona of ['admin', 'admin2'] as const)
    await clientAs(persona, host.fetch)('POST', '/v1/approvals/bulk-decision', {
      ids,
      action: 'approve',
      feedback: 'Yes',
    });
  runIds.delete(foreign.id);
  for (const id of runIds) {
    await vi.waitFor(async () => {
      const { status, calls } = await agent('GET', `/v1/runs/${id}`);
      expect([status, calls.at(-1).ok]).toEqual(['completed', true]);
    }, 30_000);
  }
  const untouched = await agent('GET', `/v1/runs/${foreign.id}`);
  expect([untouched.status, untouched.calls[0].claimed_at]).toEqual(['running', undefined]);

  await admin('POST', '/v1/demo/reset', { pending: 0 });
  await agents;
});
