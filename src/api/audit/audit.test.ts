import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isoTime } from '#core/time.ts';
import { onEveryStore, type Tenant } from '../testing/world.ts';
import { BLOCK_SIZE } from './blocks.ts';
import { csvCell } from './export.ts';
import { verifyStoredLog } from './verify.ts';

const START = Date.parse('2029-01-01T00:00:00Z');
const SIZE = 6 * BLOCK_SIZE + 100;

/** Fills the log. Times are nearly in order, and one person appears in the second block alone. */
async function fill(api: Tenant) {
  const events = Array.from({ length: SIZE }, (_, index) => {
    const who = index === BLOCK_SIZE + 7 ? 'rare' : `p${index % 3}`;
    return {
      tenantId: api.tenantId,
      at: START + (index % 500 === 499 ? index - 400 : index) * 1000,
      action: `test.${index % 5 === 0 ? 'a' : 'b'}` as const,
      by: { id: who, name: who.toUpperCase() },
      tool: index % 7 === 0 ? undefined : `t${index % 2}`,
      run_id: `r${index % 400}`,
    };
  });
  // One commit ends inside a block, and the next fills several.
  for (const part of [events.slice(0, 1000), events.slice(1000)])
    await api.backend.write(async (tx) => void tx.deferred.events.push(...part));
  return events.map((event, index) => ({ ...event, seq: index + 1 }));
}

const exported = async (api: Tenant, query: string) =>
  (await api.fetchAs('viewer', 'GET', `/v1/audit/export?${query}`)).text();

onEveryStore((api) => {
  test('a search, its count, its pages and its export agree with a scan of the log', async () => {
    const events = await fill(api);
    const instant = fc.integer({ min: -5, max: SIZE + 5 }).map((second) => isoTime(START + second * 1000));
    const filters = fc.record(
      {
        principal: fc.constantFrom('p0', 'p1', 'rare', 'nobody'),
        action: fc.constantFrom('test.a', 'test.b'),
        tool: fc.constantFrom('t0', 't1'),
        from: instant,
        to: instant,
      },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(filters, async (filter: any) => {
      const expected = events
        .filter(
          (event) =>
            event.by.id === (filter.principal ?? event.by.id) &&
            event.action === (filter.action ?? event.action) &&
            event.tool === (filter.tool ?? event.tool) &&
            event.run_id === (filter.run_id ?? event.run_id) &&
            isoTime(event.at) >= (filter.from ?? '') &&
            isoTime(event.at) < (filter.to ?? 'z'),
        )
        .map(({ seq }) => seq);
      const query = new URLSearchParams(filter).toString();
      const first = await api.get(`/v1/audit?limit=150&${query}`);
      const second =
        first.next_cursor && (await api.get(`/v1/audit?limit=150&cursor=${first.next_cursor}&${query}`));
      expect(first.total).toBe(expected.length);
      expect([...first.items, ...(second?.items ?? [])].map(({ seq }) => seq)).toEqual(
        expected.toReversed().slice(0, 300),
      );
      const lines = (await exported(api, query)).split('\n').filter(Boolean);
      expect(lines.map((line) => JSON.parse(line).seq)).toEqual(expected);
    });
    const examples: [any][] = [[{}], [{ principal: 'rare' }], [{ run_id: 'r7', action: 'test.b' }]];
    await fc.assert(property, { seed: 6, numRuns: 30, examples });

    expect(await api.get('/v1/audit/facets')).toMatchObject({
      principals: ['p0', 'p1', 'p2', 'rare'].map((id) => ({ id, name: id.toUpperCase() })),
      actions: ['test.a', 'test.b'],
      tools: ['t0', 't1'],
      head: { seq: SIZE },
    });
    expect((await (await api.newTenant()).get('/v1/audit?action=test.a')).total).toBe(0);
  }, 30_000);

  test('the CSV has a header, and an agent cannot plant a formula in it', async () => {
    await api.pause([{ tool: '=cmd|x' }]);
    const [header, required] = (await exported(api, 'format=csv')).split('\r\n');
    expect(header).toBe('seq,at,action,principal,principal_name,tool,run_id,approval_id,data,hash');
    expect(required).toContain(`,"approval.required","agent","agent","'=cmd|x",`);
  });

  test('a bad time is refused by name, and an agent reads no audit', async () => {
    const refused = await api.send('viewer', 'GET', '/v1/audit?from=yesterday');
    expect([refused.status, refused.text]).toEqual([400, expect.stringContaining('ISO 8601')]);
    expect((await api.fetchAs('agent', 'GET', '/v1/audit/export')).status).toBe(403);
  });

  test('verifying finds an entry that was changed, one that was removed, and a cut end', async () => {
    for (const name of ['a', 'b', 'c', 'd', 'e', 'f']) await api.tool(name);
    const { db } = api.backend;
    const verify = (anchors = []) => verifyStoredLog(db, api.tenantId, anchors);
    const entry = (seq: number) => (row) => row.and({ tenant_id: api.tenantId, seq });
    expect(await verify()).toMatchObject({ entries: 6, faults: [] });
    expect((await verify([{ seq: 2, hash: 'other' }])).faults).toEqual([
      expect.stringContaining('Entry 2 has another hash'),
    ]);

    await api.backend.write(async (tx) => {
      await tx.db.updateTable('events').set({ principal: 'someone' }).where(entry(2)).execute();
      for (const seq of [4, 6]) await tx.db.deleteFrom('events').where(entry(seq)).execute();
    });
    expect((await verify()).faults).toEqual([
      expect.stringContaining('Entry 2 does not match its hash'),
      'Entry 4 is missing.',
      'Entry 6 is missing.',
    ]);
  });
});

test.each([
  ['plain', '"plain"'],
  ['say "hi"', '"say ""hi"""'],
  ['=1+1', `"'=1+1"`],
  [' @SUM(A1)', `"' @SUM(A1)"`],
  ['a;-2+3', `"a;'-2+3"`],
  ['\tx', `"'\tx"`],
  [null, ''],
])('%j is written to a CSV as %s', (value, cell) => expect(csvCell(value)).toBe(cell));
