import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { TestServer } from '#server/testing/server.ts';
import { Countersign } from '../sdk.ts';
import type { Script } from './script.ts';

const AGENT_PROCESS = fileURLToPath(new URL('./agent-process.ts', import.meta.url));

/** One new agent on a real server, and the reviewer who answers it. */
export function deskAt(server: TestServer) {
  const agent = `bot-${randomUUID()}`;
  const log = join(server.data, agent);
  const reviewer = new Countersign({ url: server.url, apiKey: server.keys.reviewer });
  const all = async (query = {}) =>
    (await reviewer.approvals.list({ agent_id: agent, sort: 'oldest', ...query })).items;

  /** Waits until the agent has this many approvals pending. */
  async function pending(count = 1) {
    for (const giveUpAt = Date.now() + 50_000; Date.now() < giveUpAt; await sleep(10)) {
      const items = await all({ status: 'pending' });
      if (items.length >= count) return items;
    }
    throw new Error(`${agent} never had ${count} pending.`);
  }

  return {
    agent,
    reviewer,
    all,
    pending,
    client: new Countersign({ url: server.url, apiKey: server.keys.agent }),
    env: { COUNTERSIGN_URL: server.url, COUNTERSIGN_API_KEY: server.keys.agent },
    /** Decides the next approval. */
    decide: async (decision) => reviewer.approvals.decide((await pending())[0].id, decision),
    policy: (policy = {}) =>
      server.must('admin', 'POST', '/v1/policies', {
        name: 'Test',
        agent_id: agent,
        tool_pattern: '*',
        ...policy,
      }),
    script: (turns: Script['turns'], more: Partial<Script> = {}): Script => ({
      url: server.url,
      apiKey: server.keys.agent,
      agent,
      log,
      turns,
      ...more,
    }),
    /** What the script's tools were called with, in any process. */
    ran: () =>
      existsSync(log)
        ? readFileSync(log, 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],
  };
}

export type Desk = ReturnType<typeof deskAt>;

export function playElsewhere(framework: string, script: Script) {
  const child = spawn(process.execPath, [AGENT_PROCESS, framework, JSON.stringify(script)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'close');
  return {
    played: once(createInterface(child.stdout), 'line').then(([line]) => JSON.parse(line)),
    kill: () => (child.kill('SIGKILL'), exited),
  };
}
