// What an agent meets, against `countersign serve` on SQLite in a process of its own. The agents and the reviewer
// share the machine with it. Each figure and its baseline are medians of rounds that alternate, after a warm-up.
// - Cycles: 32 agents call a `guard`ed tool, one call at a time each: submit, wait, claim, result. A reviewer approves
//   each over HTTP while its agent waits. The baseline is bench/agents/bare-interrupt.ts, on 32 threads.
// - Ungated: the requests that one call makes, and its time against the smallest authenticated request.
// - MCP: a real client reads a file from server-filesystem through `countersign mcp`, and directly. The difference
//   includes the gate's round trip, which stores the call.
// - WebSocket: from a call's submission to its resolution, decided over the socket, against the same over HTTP.
// - Start-up: whole runs of the built command, against `node -e ''`.
//
// BENCH_SHARE=0.1 runs a tenth of the size.
import { Countersign, guard, type Pause } from '#sdk/sdk.ts';
import { startTestServer, type TestServer } from '#server/testing/server.ts';
import { bareInterrupt } from './agents/bare-interrupt.ts';
import { measureMcp, measureStartUp } from './agents/commands.ts';
import { measureSocket } from './agents/socket.ts';
import { alternate, SHARE, perSecond, timeMedian, type Report } from './report.ts';

const AGENTS = 32;
const ROUNDS = 9;
const CYCLES = Math.ceil(1500 * SHARE);
const CALLS = Math.ceil(200 * SHARE);

const input_schema = {
  type: 'object',
  properties: { order: { type: 'string' }, amount: { type: 'number', maximum: 1000 } },
  required: ['order', 'amount'],
};
let orders = 0;
const nextArgs = () => ({ order: `A-${orders++}`, amount: orders % 1000 });

async function measureCycles({ url, keys, data }: TestServer, report: Report): Promise<void> {
  const { approvals } = new Countersign({ url, apiKey: keys.reviewer });
  const onPause = (pause: Pause) => {
    for (const { id } of pause.approvals) void approvals.decide(id, { action: 'approve' });
  };
  const client = new Countersign({ url, apiKey: keys.agent });
  const refund = guard(() => 'Refunded', { agent: 'bench', name: 'refund', input_schema, client, onPause });
  using bare = bareInterrupt(data);
  report({
    name: `Full cycles, ${AGENTS} agents, against a bare LangGraph interrupt and resume`,
    ...(await alternate(
      ROUNDS,
      () => perSecond(CYCLES, AGENTS, () => refund(nextArgs())),
      () => perSecond(CYCLES, AGENTS, () => bare.cycle(nextArgs())),
    )),
    unit: '/s',
    target: { atLeast: 2 },
  });
}

async function measureUngated({ url, keys }: TestServer, report: Report): Promise<void> {
  const lookUpWith = (client: Countersign) =>
    guard(() => 'Found', { agent: 'bench', name: 'lookup', input_schema, hitl_requirement: 'never', client });

  let requests = 0;
  const counted = lookUpWith(
    new Countersign({ url, apiKey: keys.agent, fetch: (...sent) => (requests++, fetch(...sent)) }),
  );
  await counted(nextArgs());
  requests = 0;
  await timeMedian(CALLS, () => counted(nextArgs()));
  report({ name: 'An ungated call', measured: requests / CALLS, unit: 'requests', target: { atMost: 1 } });

  const client = new Countersign({ url, apiKey: keys.agent });
  const lookUp = lookUpWith(client);
  report({
    name: 'An ungated call, stored durably, against one small read',
    ...(await alternate(
      ROUNDS,
      () => timeMedian(CALLS, () => lookUp(nextArgs())),
      () => timeMedian(CALLS, () => client.tools.get('lookup')),
    )),
    unit: 'ms',
  });
}

export async function run(report: Report): Promise<void> {
  const server = await startTestServer();
  try {
    for (const measure of [measureCycles, measureUngated, measureSocket, measureMcp, measureStartUp])
      await measure(server, report);
  } finally {
    await server.stop();
  }
}
