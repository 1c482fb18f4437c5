import { EventSourceParserStream } from 'eventsource-parser/stream';
import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const approve = { action: 'approve' };
const namesOf = (events) => events.map(({ event }) => event);

onEveryStore((api) => {
  /** Opens a stream. Its reader takes events up to the first of that name, or to the stream's end. */
  async function follow(path: string, lastId?: string, who = 'viewer') {
    const response = await api.fetchAs(who, 'GET', path, undefined, lastId && { 'Last-Event-ID': lastId });
    expect(response.headers.get('Content-Type')).toBe('text/event-stream');
    const stream = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream());
    return async (last?: string) => {
      const events = [];
      for await (const event of stream) {
        events.push({ ...event, data: JSON.parse(event.data) });
        if (event.event === last) break;
      }
      return events;
    };
  }

  test("a run's stream tells its story in order, ends with it, and resumes from any event", async () => {
    const { id: runId } = await api.startRun();
    const path = `/v1/runs/${runId}/events`;
    const read = await follow(path, undefined, 'agent');
    const id = (await api.submit(runId, [{}])).body.calls[0].approval_id;
    await api.pause();
    await api.decide('admin', id, approve);
    await api.claim(runId);
    await api.must('agent', 'POST', `/v1/runs/${runId}/complete`);

    const events = await read();
    expect(namesOf(events)).toEqual([
      'approval.required',
      'run.waiting',
      'approval.resolved',
      'run.resumed',
      'run.completed',
    ]);
    expect(events[2].data).toMatchObject({ approval_id: id, run_id: runId, data: { status: 'approved' } });
    expect(await (await follow(path))()).toEqual(events);
    for (const [index, event] of events.entries())
      expect(await (await follow(path, event.id))()).toEqual(events.slice(index + 1));
  });

  test('a cancelled run resolves its approvals and never resumes', async () => {
    const { id, runId } = await api.pause([{}, {}]);
    await api.decide('admin', id, { action: 'cancel' });
    const events = await (await follow(`/v1/runs/${runId}/events`))();
    expect(namesOf(events).slice(3)).toEqual(['approval.resolved', 'approval.resolved', 'run.cancelled']);
  });

  test("the tenant's stream starts now, and holds nothing of another tenant", async () => {
    await api.pause();
    const read = await follow('/v1/events');
    await (await api.newTenant()).pause();
    const { runId } = await api.pause();
    expect((await read('run.waiting')).map(({ data }) => data.run_id)).toEqual([runId, runId]);
  });

  test('a resumed stream misses nothing and repeats nothing, however much was written at once', async () => {
    const turn = Array.from({ length: 20 }, () => ({}));
    await Promise.all(Array.from({ length: 30 }, () => api.pause(turn)));
    const read = await follow('/v1/events', '7');
    await Promise.all(Array.from({ length: 10 }, () => api.pause()));
    await api.policy();
    const ids = (await read('policy.created')).map(({ id }) => Number(id));
    expect(ids).toEqual(Array.from({ length: 30 * 21 + 10 * 2 + 1 - 7 }, (_, index) => index + 8));
  });

  test('a cursor past the end follows from now, and one that is no number is refused', async () => {
    const read = await follow('/v1/events', '999');
    await api.policy({ name: 'data: x\u2028' });
    expect(await read('policy.created')).toMatchObject([
      { data: { data: { policy: { name: 'data: x\u2028' } } } },
    ]);
    expect((await api.send('viewer', 'GET', '/v1/events', undefined, { 'Last-Event-ID': 'x' })).status).toBe(
      400,
    );
  });

  test('each vote is audited with its principal, and a refused one is not', async () => {
    await api.policy({ required_approvals: 2 });
    const { id } = await api.pause();
    for (const who of ['admin-key', 'admin', 'owner']) await api.decide(who, id, approve);
    expect(await api.logged('approval.decide')).toMatchObject([
      { principal: 'apikey:admin-key', approval_id: id, data: approve },
      { principal: 'owner' },
    ]);
  });
});
