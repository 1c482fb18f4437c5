import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const schemaWith = (note: object) => ({ type: 'object', properties: { note: { type: 'string', ...note } } });
const TOOL = {
  input_schema: schemaWith({}),
  hitl_requirement: 'default_on',
  risk: 'high',
  source: 'mcp',
  source_slug: 'bank',
};

onEveryStore((api) => {
  const put = (who: string, changes = {}, name = 'pay') =>
    api.send(who, 'PUT', `/v1/tools/${encodeURIComponent(name)}`, { ...TOOL, ...changes });

  test.each([
    { hitl_requirement: 'never' },
    { hitl_requirement: undefined },
    { risk: 'medium' },
    { risk: undefined },
    { source: 'native' },
    { source_slug: 'other' },
    { source_slug: undefined },
    { read_only: true },
    { input_schema: schemaWith({ 'x-hitl': 'hidden' }) },
    { input_schema: { ...schemaWith({ $ref: '#/$defs/n' }), $defs: { n: { 'x-hitl': 'hidden' } } } },
    { hitl_requirement: 'mandatory', risk: 'low' },
  ])('only an admin loosens a tool with change %#', async (changes) => {
    const { body: before } = await put('agent');
    expect((await put('agent', changes)).code).toBe('FORBIDDEN');
    expect(await api.get('/v1/tools/pay')).toEqual(before);
    expect((await put('admin', changes)).status).toBe(200);
    expect(await api.logged('tool.updated')).toMatchObject([
      { principal: 'admin', tool: 'pay', data: { loosened: [expect.any(String)] } },
    ]);
  });

  test.each([
    { hitl_requirement: 'mandatory' },
    { risk: 'critical' },
    { description: 'Pays.' },
    { input_schema: schemaWith({ 'x-hitl': 'readonly', maxLength: 5 }) },
  ])('an agent may change %j', async (changes) => {
    await put('agent');
    expect((await put('agent', changes)).body).toMatchObject(changes);
  });

  test('registering a tool again unchanged is not logged', async () => {
    const hiding = { input_schema: schemaWith({ 'x-hitl': 'hidden' }) };
    await put('agent', hiding);
    expect((await put('agent', hiding)).status).toBe(200);
    expect((await api.get('/v1/audit')).items).toMatchObject([{ action: 'tool.created' }]);
  });

  test('not even an owner replaces a built-in tool', async () => {
    expect((await put('owner', {}, 'workflow:gate')).code).toBe('FORBIDDEN');
    expect((await api.get('/v1/tools/workflow:gate')).hitl_requirement).toBe('mandatory');
  });

  test.each(['a/b', 'a b?c#d', '100%', '%41', 'größe', '__proto__'])(
    'a tool may be named %s',
    async (name) => {
      expect((await put('agent', { hitl_requirement: 'mandatory' }, name)).body.name).toBe(name);
      expect((await api.pause([{ tool: name }])).run.calls[0].source).toBe('mandatory');
    },
  );
});
