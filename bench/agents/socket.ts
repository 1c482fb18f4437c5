import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { WebSocket } from 'ws';
import { newId } from '#api/ids.ts';
import type { SessionMessage } from '#core/session.ts';
import { Countersign } from '#sdk/sdk.ts';
import type { TestServer } from '#server/testing/server.ts';
import { alternate, SHARE, timeMedian, type Report } from '../report.ts';

const ROUNDS = 9;
const PAUSES = Math.ceil(100 * SHARE);
const IDLE_SOCKETS = Math.ceil(1000 * SHARE);

export async function measureSocket({ url, keys }: TestServer, report: Report): Promise<void> {
  using cleanUp = new DisposableStack();
  async function open(session: string): Promise<WebSocket> {
    const headers = { Authorization: `Bearer ${keys.reviewer}` };
    const socket = new WebSocket(`${url}/v1/sessions/${session}/ws`, { headers });
    await once(socket, 'open');
    return cleanUp.adopt(socket, (own) => own.terminate());
  }
  const { runs } = new Countersign({ url, apiKey: keys.agent });
  const { approvals } = new Countersign({ url, apiKey: keys.reviewer });
  const submit = (session_id: string) =>
    runs.submitSoleTurn({
      run_id: newId('run'),
      agent_id: 'bench',
      session_id,
      calls: [{ tool_call_id: randomUUID(), tool: 'refund', args: { order: 'A-1', amount: 1 } }],
    });

  const socket = await open('chat');
  const messages = on(socket, 'message');
  async function next(type: SessionMessage['type']): Promise<SessionMessage> {
    const message = JSON.parse(String((await messages.next()).value?.[0])) as SessionMessage;
    if (message.type !== type) throw new Error(JSON.stringify(message));
    return message;
  }
  async function overSocket() {
    const [{ tool_call_id }] = await Promise.all([next('HitlRequired'), submit('chat')]);
    socket.send(JSON.stringify({ type: 'HitlResume', tool_call_id, decision: { action: 'approve' } }));
    await next('HitlResolved');
  }
  async function overHttp() {
    const { calls } = await submit('no-chat');
    await approvals.decide(calls[0]?.approval_id ?? '', { action: 'approve' });
  }

  for (const idle of [0, IDLE_SOCKETS]) {
    for (let at = 0; at < idle; at++) await open(`idle-${at}`);
    report({
      name: `A pause and its decision over the WebSocket, beside ${idle} idle ones, against HTTP`,
      ...(await alternate(
        ROUNDS,
        () => timeMedian(PAUSES, overSocket),
        () => timeMedian(PAUSES, overHttp),
      )),
      unit: 'ms',
    });
  }
}
