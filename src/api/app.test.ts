import { expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { onEveryStore } from './testing/world.ts';

const turnOf = (args: string) => `{"calls":[{"tool_call_id":"c0","tool":"pay","args":${args}}]}`;
const nested = (levels: number) => '{"a":'.repeat(levels) + '1' + '}'.repeat(levels);
const ofBytes = (bytes: number) => `{"a":"${'x'.repeat(bytes - 8)}"}`;

onEveryStore((api) => {
  const submit = async (body) =>
    api.send('agent', 'POST', `/v1/runs/${(await api.startRun()).id}/calls`, body);

  test.each([
    '{"id":9007199254740993,"price":1.10,"zero":-0,"huge":1e400}',
    '{"empty":"","nothing":null,"lines":"a\\r\\nb","nul":"\\u0000","half":"\\ud800"}',
    '{"__proto__":{"x":1.0},"constructor":[]}',
    nested(LIMITS.nesting),
    ofBytes(LIMITS.argumentBytes),
  ])('arguments %# are shown and claimed exactly as proposed', async (args) => {
    const { body: run } = await submit(turnOf(args));
    const id = run.calls[0].approval_id;
    expect((await api.send('admin', 'GET', '/v1/approvals')).text).toContain(`"args":${args}`);
    await api.decide('admin', id, `{"action":"edit","edited_args":${args},"hold_seconds":0.0}`);
    expect((await api.claim(run.id)).text).toBe(`{"tool":"pay","args":${args},"edited":false}`);
  });

  test.each([
    ['a duplicate key', turnOf('{"a":1,"a":2}'), 400, 'appears twice'],
    ['broken JSON', '{"calls":', 400, 'JSON'],
    ['bytes that are not UTF-8', new Uint8Array([0x22, 0xff, 0x22]), 400, 'UTF-8'],
    ['an unknown key', turnOf('{},"require_aproval":true'), 400, 'require_aproval'],
    ['arguments that are no object', turnOf('[]'), 400, '/calls/0/args'],
    ['one level too many', turnOf(nested(LIMITS.nesting + 1)), 400, '64 levels'],
    ['far too many levels', turnOf(nested(100_000)), 400, '64 levels'],
    ['one byte too many', turnOf(ofBytes(LIMITS.argumentBytes + 1)), 413, '1 MiB'],
    ['a huge request', turnOf(ofBytes(LIMITS.requestBytes)), 413, '8 MiB'],
    [
      'too many calls',
      { calls: Array.from({ length: 201 }, (_, n) => ({ tool_call_id: `${n}`, tool: 't', args: {} })) },
      400,
      '200',
    ],
    [
      'a long name',
      { calls: [{ tool_call_id: 'c', tool: 'a'.repeat(257), args: {} }] },
      400,
      'limit of 256 characters',
    ],
    ['a NUL in a name', { calls: [{ tool_call_id: 'c', tool: 'a\u0000', args: {} }] }, 400, 'control'],
  ])('refuses %s and stores nothing', async (_name, body, status, cause) => {
    expect((await submit(body)).body).toMatchObject({ status, detail: expect.stringContaining(cause) });
    expect((await api.get('/v1/approvals')).total).toBe(0);
  });

  test('refuses a schema over its limit', async () => {
    const { code } = await api.send(
      'agent',
      'PUT',
      '/v1/tools/big',
      `{"input_schema":${ofBytes(LIMITS.schemaBytes + 1)}}`,
    );
    expect(code).toBe('TOO_LARGE');
  });

  test.each(['approvals', 'approvals/summary', 'policies', 'audit', 'events', 'grants'])(
    'an agent cannot read %s',
    async (path) => {
      expect((await api.send('agent', 'GET', `/v1/${path}`)).code).toBe('FORBIDDEN');
    },
  );

  test('errors are problem documents', async () => {
    const response = await api.fetchAs('admin', 'GET', '/v1/nothing');
    expect(response.headers.get('Content-Type')).toBe('application/problem+json');
    expect(await response.json()).toMatchObject({ status: 404, code: 'NOT_FOUND' });
  });

  test('OpenAPI describes the endpoints', async () => {
    const { paths, components } = await api.get('/v1/openapi.json');
    expect(
      paths['/v1/approvals/{id}/decision'].post.requestBody.content['application/json'].schema.required,
    ).toEqual(['action']);
    expect(
      paths['/v1/runs/{id}/calls'].post.requestBody.content['application/json'].schema.properties.calls
        .maxItems,
    ).toBe(200);
    expect(components.schemas.Approval.properties).toHaveProperty('allowed_actions');
  });

  test('a write that fails halfway leaves nothing behind and spares the rest of its commit', async () => {
    const failing = api.backend.write(async ({ db }) => {
      await db.updateTable('tenants').set({ name: 'Half done' }).execute();
      throw new Error('Broken');
    });
    const [failed, sibling] = await Promise.allSettled([failing, api.startRun()]);
    expect([failed.status, sibling.status]).toEqual(['rejected', 'fulfilled']);
    expect((await api.get('/v1/me')).tenant_name).toBe('Test');
  });
});
