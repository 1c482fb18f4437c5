import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, startNode } from '#sdk/testing/cli.ts';
import { connectThroughProxy, textOf } from '#sdk/testing/mcp.ts';
import { useDesk } from '#sdk/testing/use-desk.ts';

const { server, desk } = useDesk();
const pages = ['agents.md', '../README.md'].map((name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8'),
);
const blocks = (language: string) => [
  ...new Set(
    pages.flatMap((page) => page.split(`\`\`\`${language}\n`).slice(1)).map((rest) => rest.split('```')[0]),
  ),
];

const REFUND = "{ name: 'refund', description: 'Refund an order' }";
const startWaiting = (session: string) => `
  import * as sdk from 'countersign/sdk';
  await new Promise((onPause) => sdk.guard(refundOrder, { agent: 'a', name: 'refund', onPause })(PROPOSED, { session: '${session}' }));`;

/** What a reader's own code has, by a word in the example. These decide for themselves unless a `reviewer` does. */
const SETTINGS: Record<string, { before?: string; after?: string; reviewer?: true }> = {
  createAgent: {
    reviewer: true,
    before: `import { createAgent, tool } from 'langchain';
      import { MemorySaver } from '@langchain/langgraph';
      import { model } from './examples/shop/langchain-model.ts';
      const [refund, checkpointer] = [tool(refundOrder, { ...${REFUND}, schema: refundSchema }), new MemorySaver()];`,
  },
  generateText: {
    reviewer: true,
    before: `import { generateText, stepCountIs, tool } from 'ai';
      import { model } from './examples/shop/ai-sdk-model.ts';
      const refund = tool({ inputSchema: refundSchema, execute: refundOrder });`,
  },
  'new Agent': {
    reviewer: true,
    before: `import { Agent, run, tool } from '@openai/agents';
      import { model } from './examples/shop/openai-agents-model.ts';
      const refund = tool({ ...${REFUND}, parameters: refundSchema, execute: refundOrder });`,
  },
  'approvals.all': { before: startWaiting('other') },
  WebSocket: { before: startWaiting('ticket-9') },
  verifyWebhook: {
    before: `import { Webhook } from 'standardwebhooks';
      const [secret, body, now] = [btoa('secret'), JSON.stringify({ data: PROPOSED }), new Date()];
      const request = new Request(url, { method: 'POST', body, headers: { 'webhook-id': 'a',
        'webhook-timestamp': Math.floor(now / 1000), 'webhook-signature': new Webhook(secret).sign('a', now, body) } });`,
    after: 'refundOrder(data);',
  },
  TerminalClient: {},
  mockCountersign: {},
  guard: { reviewer: true },
};

test.each(blocks('ts').map((code) => [Object.keys(SETTINGS).find((word) => code.includes(word)), code]))(
  'the example with %s runs its tool once',
  async (word, code) => {
    const { before = '', after = '', reviewer } = SETTINGS[word];
    const program = `import { PROPOSED, refundOrder, refundSchema } from './examples/shop/shop.ts';
      const [url, reviewerKey] = ${JSON.stringify([server.url, server.keys.reviewer])};
      ${before}\n${code}\n${after}`;
    const node = startNode(
      ['--conditions=countersign-source', '--input-type=module', '-e', program],
      desk.env,
      'a\n',
    );
    while (reviewer && node.child.exitCode === null) {
      for await (const { id } of desk.reviewer.approvals.all({ status: 'pending' }))
        await desk.reviewer.approvals.decide(id, { action: 'approve' });
      await sleep(50);
    }
    const { code: exitCode, stdout, stderr } = await node;
    expect(exitCode, stderr).toBe(0);
    expect(stdout.match(/Refunded 49.9/g)).toHaveLength(1);
  },
);

const [mcpConfig, hookConfig] = blocks('json').map((text) => JSON.parse(text));

test('the MCP config serves its folder', async () => {
  const env = {
    ...desk.env,
    PATH: [resolve('node_modules/.bin'), dirname(process.execPath)].join(delimiter),
  };
  const client = await connectThroughProxy({ ...desk, env }, mcpConfig.mcpServers.files.args.slice(1));
  onTestFinished(() => client.close());
  expect(textOf(await client.callTool({ name: 'list_directory', arguments: { path: '.' } }))).toContain(
    'package.json',
  );
});

test.skipIf(process.platform === 'win32')(
  "the hook's command passes a read, and blocks where it is missing",
  () => {
    const { command } = hookConfig.hooks.PreToolUse[0].hooks[0];
    const input = JSON.stringify({ tool_name: 'Read', tool_input: {} });
    const run = (program: string) =>
      spawnSync(command.replace('countersign', program), { shell: true, input, env: desk.env });
    const { status, stdout } = run(`"${process.execPath}" "${BIN}"`);
    expect([status, String(stdout)]).toEqual([0, '']);
    expect(run('./missing').status).toBe(2);
  },
);
