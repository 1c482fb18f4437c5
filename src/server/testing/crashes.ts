import { setTimeout } from 'node:timers/promises';
import { MINUTE } from '#core/time.ts';
import { ALLOW_LOOPBACK, startReceiver } from './receiver.ts';
import { startTestServer } from './server.ts';

const CLIENTS = 8;

/** Kills a server `kills` times while clients decide and claim, and counts what it had promised and then lost. */
export async function crashUnderLoad(kills: number, databaseUrl?: string) {
  const receiver = await startReceiver();
  const server = await startTestServer({ databaseUrl, env: ALLOW_LOOPBACK });
  const acknowledged = new Map<string, string>();
  const claimed: string[] = [];
  const claim = (runId: string, claim_id: string) =>
    server.send('agent', 'POST', `/v1/runs/${runId}/calls/c0/claim`, { claim_id });

  /** Ends when the server dies. */
  async function work(action: string): Promise<void> {
    for (;;) {
      const { id, runId } = await server.pause();
      const { status } = await server.must('reviewer', 'POST', `/v1/approvals/${id}/decision`, { action });
      acknowledged.set(id, status);
      if ((await claim(runId, 'first')).status === 200) claimed.push(runId);
    }
  }

  try {
    await server.must('admin', 'POST', '/v1/webhooks', { url: receiver.url, events: ['approval.resolved'] });
    for (let kill = 1; kill <= kills; kill++) {
      const enough = acknowledged.size + 10 + ((kill * 17) % 30);
      const working = Array.from({ length: CLIENTS }, (_, client) => work(client % 4 ? 'approve' : 'reject'));
      const ended = Promise.allSettled(working);
      while (acknowledged.size < enough) await Promise.race([setTimeout(2), ...working]);
      await server.node().kill('SIGKILL');
      await ended;
      // The last start is a minute later, when the leases on deliveries have run out.
      await server.restart({ aheadMs: kill === kills ? MINUTE : 0 });
    }

    let [lost, claimedTwice] = [0, 0];
    for (const [id, status] of acknowledged)
      if ((await server.send('admin', 'GET', `/v1/approvals/${id}`)).body.status !== status) lost++;
    for (const runId of claimed) if ((await claim(runId, 'second')).status === 200) claimedTwice++;

    const undelivered = () =>
      new Set(acknowledged.keys()).difference(
        new Set(receiver.received.map(({ body }) => body.data.approval_id)),
      ).size;
    for (const giveUpAt = Date.now() + MINUTE / 2; undelivered() > 0 && Date.now() < giveUpAt;)
      await setTimeout(50);
    return { acknowledged: acknowledged.size, lost, claimedTwice, undelivered: undelivered() };
  } finally {
    await server.stop();
    receiver.close();
  }
}
