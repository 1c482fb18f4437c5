import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { toPointer } from '#core/json/pointer.ts';
import { onEveryStore } from '../testing/world.ts';

const ROLES = ['agent', 'viewer', 'reviewer', 'manager', 'admin', 'owner'];
const from = (role: string) => ROLES.slice(ROLES.indexOf(role));
const DRIVERS = ['agent', 'admin', 'owner'];

const ACCESS = [
  ['PUT /v1/tools/x', DRIVERS],
  ['POST /v1/runs', DRIVERS],
  ['POST /v1/runs/x/calls', DRIVERS],
  ['POST /v1/runs/x/calls/x/claim', DRIVERS],
  ['POST /v1/runs/x/calls/x/result', DRIVERS],
  ['POST /v1/runs/x/complete', DRIVERS],
  ['POST /v1/runs/x/fail', DRIVERS],
  ['POST /v1/approvals/x/decision', from('reviewer')],
  ['DELETE /v1/approvals/x/decision', from('reviewer')],
  ['POST /v1/approvals/bulk-decision', from('reviewer')],
  ['DELETE /v1/grants/x', from('reviewer')],
  ['POST /v1/agent-configs', from('admin')],
  ['POST /v1/policies', from('admin')],
  ['PATCH /v1/policies/x', from('admin')],
  ['DELETE /v1/policies/x', from('admin')],
  ['PATCH /v1/settings', from('admin')],
  ['GET /v1/approvals', from('viewer')],
  ['GET /v1/me', ROLES],
] as const;

onEveryStore((api) => {
  test.each(ACCESS)('%s is open to %j alone', async (request, roles) => {
    const [method, path] = request.split(' ');
    const answers = await Promise.all(ROLES.map((role) => api.send(role, method, path)));
    expect(ROLES.filter((_role, index) => answers[index].status !== 403)).toEqual(roles);
  });

  test('every answer of a run fits its OpenAPI schema', async () => {
    const document = await api.get('/v1/openapi.json');
    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');

    async function check(method: string, template: string, params: string[] = [], body?: object) {
      const path = template.replace(/{\w+}/g, () => params.shift());
      const answer = await api.send('admin', method, path, body);
      const [status, type] = answer.code ? ['default', 'problem+json'] : [String(answer.status), 'json'];
      const operation = ['paths', template.split('?')[0], method.toLowerCase()];
      const pointer = toPointer([
        ...operation,
        'responses',
        status,
        'content',
        `application/${type}`,
        'schema',
      ]);
      const fits = ajv.getSchema(`api#${encodeURI(pointer)}`);
      void fits(answer.body);
      expect([template, fits.errors]).toEqual([template, null]);
      return answer.body;
    }

    await check('PUT', '/v1/tools/{name}', ['pay'], { input_schema: {}, hitl_requirement: 'default_on' });
    await check('POST', '/v1/policies', [], {
      name: 'Mail',
      tool_pattern: 'mail',
      escalate_to_role: 'admin',
    });
    const run = await check('POST', '/v1/runs', [], { agent_id: 'bot' });
    const calls = ['pay', 'mail'].map((tool) => ({ tool_call_id: tool, tool, args: {} }));
    const turn = await check('POST', '/v1/runs/{id}/calls', [run.id], { calls });
    const [pay, mail] = turn.calls.map((call) => call.approval_id);
    const edit = { action: 'edit', edited_args: { a: 1 }, scope: 'always', hold_seconds: 5 };
    for (const _attempt of [1, 2]) await check('POST', '/v1/approvals/{id}/decision', [pay], edit);
    for (const path of ['', '/summary', '/groups?by=tool', '/selection'])
      await check('GET', `/v1/approvals${path}`);
    api.advance(800);
    await check('POST', '/v1/approvals/bulk-decision', [], { ids: [pay, mail], action: 'reject' });
    await check('POST', '/v1/runs/{id}/calls/{tool_call_id}/claim', [run.id, 'pay'], { claim_id: 'c' });
    await check('POST', '/v1/runs/{id}/calls/{tool_call_id}/result', [run.id, 'pay'], {
      ok: true,
      output: 1,
    });
    await check('POST', '/v1/runs/{id}/complete', [run.id]);
    await check('GET', '/v1/approvals/{id}/context', [pay]);
    for (const path of ['approvals', 'grants', 'audit', 'me', 'tools', 'policies'])
      await check('GET', `/v1/${path}`);
  });
});
