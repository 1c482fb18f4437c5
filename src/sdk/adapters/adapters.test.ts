import { describe, expect, test } from 'vitest';
import { playElsewhere } from '../testing/desk.ts';
import { useDesk } from '../testing/use-desk.ts';

const { server, desk } = useDesk();
const refund = (amount: number, order = 'A1') => ['refund', { order, amount }];
const lookup = ['lookup', { order: 'A1' }];
const edit = (amount: unknown, order = 'A1') => ({ action: 'edit', edited_args: { order, amount } });

describe.each(['langchain', 'langgraph', 'ai-sdk', 'openai-agents'])('%s', async (framework) => {
  const { play } = await import(`../testing/frameworks/${framework}.ts`);

  describe.each([false, true])('with suspend: %s', (suspend) => {
    /** Plays to the end, and answers each pause with the next list of decisions. */
    async function review(turns, pauses: object[][], more = {}) {
      async function onPause({ approvals }) {
        const decisions = pauses.shift();
        expect(approvals).toHaveLength(decisions.length);
        for (const [at, decision] of decisions.entries())
          await desk.reviewer.approvals.decide(approvals[at].id, decision);
      }
      const script = desk.script(turns, { suspend, onPause, ...more });
      let played = await play(script);
      while (played.pause) {
        await onPause(played.pause);
        played = await play({ ...script, resume: played.pause.runId });
      }
      expect(pauses).toEqual([]);
      return played.heard;
    }

    test('an ungated call runs without an approval', async () => {
      expect(await review([[lookup]], [])).toEqual(['lookup done']);
      expect(await desk.all()).toEqual([]);
    });

    test.each([false, true])(
      'a turn pauses as one batch, and each call gets its own outcome (stream: %s)',
      async (stream) => {
        const heard = await review(
          [[refund(1), refund(2), lookup, refund(3), refund(4)]],
          [
            [
              { action: 'approve' },
              edit(JSON.rawJSON('1.10')),
              { action: 'reject', feedback: 'Paid twice' },
              { action: 'respond', feedback: 'Offer a voucher' },
            ],
          ],
          { stream },
        );
        expect(desk.ran()).toHaveLength(3);
        expect(desk.ran()).toEqual(expect.arrayContaining([refund(1), refund(1.1), lookup]));
        expect(heard).toHaveLength(5);
        expect(heard).toEqual(
          expect.arrayContaining([
            'refund done',
            'lookup done',
            expect.stringMatching(/edited this call.*"amount":1.10.*refund done/s),
            expect.stringMatching(/declined.*Paid twice/),
            expect.stringMatching(/Guidance: Offer a voucher/),
          ]),
        );

        const approvals = await desk.all();
        expect(approvals.map((approval) => approval.batch_size)).toEqual([4, 4, 4, 4]);
        expect(approvals[0].requested_action.schema.properties.amount.type).toBe('number');
        const run = await desk.client.runs.get(approvals[0].run_id);
        expect(run.status).toBe('completed');
        expect(run.calls[0]).toMatchObject({ ok: true, output: 'refund done' });
      },
    );

    test("a tool's callback asks by the arguments, and a slow one does not split the batch", async () => {
      const transfers = [5, 20, 40].map((amount) => ['transfer', { amount }]);
      await review([transfers], [[{ action: 'reject' }, { action: 'reject' }]]);
      expect(desk.ran()).toEqual([transfers[0]]);
    });

    test('a session approval covers later calls, and a plain one does not', async () => {
      const turns = [[refund(1)], [refund(2)], [refund(3)]];
      await review(turns, [[{ action: 'approve' }], [{ action: 'approve', scope: 'session' }]]);
      expect(desk.ran()).toEqual(turns.flat());
    });

    test('an expired call is skipped, and the model is told', async () => {
      await desk.policy({ sla_minutes: 0.001 });
      const script = desk.script([[refund(1)]], { suspend });
      let played = await play(script);
      if (played.pause) await desk.client.runs.wait(played.pause.runId);
      if (played.pause) played = await play({ ...script, resume: played.pause.runId });
      expect(played.heard).toEqual([expect.stringContaining('Nobody approved this call in time')]);
      expect(desk.ran()).toEqual([]);
    });

    test('a cancelled run stops the agent', async () => {
      await expect(review([[refund(1)], [lookup]], [[{ action: 'cancel' }]])).rejects.toThrow(
        /was cancelled/,
      );
      expect(desk.ran()).toEqual([]);
    });

    test("a tool's failure reaches the model and the card", async () => {
      const heard = await review([[['broken', {}]]], [[{ action: 'approve' }]]);
      expect(heard).toEqual([expect.stringMatching(/The bank is closed|An error occurred/)]);
      const { calls } = await desk.client.runs.get((await desk.all())[0].run_id);
      expect(calls[0]).toMatchObject({
        ok: false,
        output: expect.stringMatching(/The bank is closed|An error occurred/),
      });
    });

    test('no tool gets a rounded number, from the model or from an edit', async () => {
      const heard = await review(
        [[['refund', '{"order":"A1","amount":9007199254740993}']], [refund(1)], [refund(6.022e23)]],
        [[edit(JSON.rawJSON('9007199254740993'))], [{ action: 'approve' }]],
      );
      expect(heard.slice(0, 2)).toEqual(Array(2).fill(expect.stringMatching(/did not run.*\/amount/)));
      expect(desk.ran()).toEqual([refund(6.022e23)]);
    });

    test('nothing runs when the server refuses the agent', async () => {
      await expect(review([[lookup]], [], { apiKey: server.keys.viewer, agent: 'x' })).rejects.toThrow(
        /agent key/,
      );
      expect(desk.ran()).toEqual([]);
    });
  });

  test('a killed agent is resumed by another process, and of resumes that race or replay, one runs the tools', async () => {
    const script = desk.script([[refund(1), refund(2)]], { suspend: true });
    const first = playElsewhere(framework, script);
    const { pause } = await first.played;
    await first.kill();
    await desk.decide(edit(7));
    await desk.decide({ action: 'approve' });

    const resume = () =>
      play({ ...script, resume: pause.runId }).catch((error) => ({ error: error.message }));
    const raced = await Promise.all([resume(), resume(), resume()]);
    expect(raced).toContainEqual({ heard: [expect.stringContaining('"amount":7'), 'refund done'] });
    await resume();
    expect(desk.ran()).toHaveLength(2);
    expect(desk.ran()).toEqual(expect.arrayContaining([refund(7), refund(2)]));
  });
});
