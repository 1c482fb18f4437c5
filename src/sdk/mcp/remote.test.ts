import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import {
  acceptedContent,
  createMcpHandler,
  inputRequired,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { connectThroughProxy, textOf } from '../testing/mcp.ts';
import { useDesk } from '../testing/use-desk.ts';

const { desk } = useDesk();
const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };
const says = (text: string) => ({ content: [{ type: 'text', text }] });

function deployer(ran: unknown[]) {
  const mcp = new McpServer({ name: desk.agent, version: '1' });
  const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
  mcp.registerTool('deploy', { inputSchema }, (args) => (ran.push(args), says('Deployed')));
  mcp.registerTool('wipe', { inputSchema }, (args, { mcpReq }) => {
    const requestedSchema = z.object({ sure: z.boolean() });
    if (acceptedContent(mcpReq.inputResponses, 'ask', requestedSchema))
      return (ran.push(args), says('Wiped'));
    return inputRequired({
      inputRequests: { ask: inputRequired.elicit({ message: 'Sure?', requestedSchema }) },
    });
  });
  return mcp;
}

/** Behind a token and a redirect, as many real ones are. */
async function connect(handle: (request: Request) => Promise<Response>, ...more) {
  const http = serve({
    port: 0,
    hostname: '127.0.0.1',
    overrideGlobalObjects: false,
    fetch(request) {
      if (request.headers.get('Authorization') !== 'Bearer secret')
        return new Response('No', { status: 401 });
      return request.url.endsWith('/mcp/') ? handle(request) : Response.redirect(`${request.url}/`, 307);
    },
  });
  await once(http, 'listening');
  const flags = [
    '--url',
    `http://127.0.0.1:${http.address().port}/mcp`,
    '--header',
    'Authorization: Bearer secret',
  ];
  const client = await connectThroughProxy(desk, flags, ...more);
  const stop = () => (http.close(), http.closeAllConnections());
  onTestFinished(() => client.close().then(stop));
  return Object.assign(client, { stop });
}

test.each([
  ['a handshake', undefined],
  ['revision 2026-07-28', MODERN],
])('gates a remote server, with %s', async (_revision, options) => {
  const ran = [];
  const client = await connect(createMcpHandler(() => deployer(ran)).fetch, options);
  await client.listTools();
  const deploy = () => client.callTool({ name: 'deploy', arguments: { region: 'eu' } });

  const [declined] = await Promise.all([deploy(), desk.decide({ action: 'reject', feedback: 'Not today' })]);
  expect(textOf(declined)).toContain('Not today');
  const [edited] = await Promise.all([
    deploy(),
    desk.decide({ action: 'edit', edited_args: { region: 'Zürich' } }),
  ]);
  expect(textOf(edited)).toMatch(/^Deployed\n.*edited/);
  expect(ran).toEqual([{ region: 'Zürich' }]);

  client.stop();
  await expect(client.listTools(undefined, { cacheMode: 'bypass' })).rejects.toThrow('gave no answer');
});

test("a server's question to the client continues the approved call, once", async () => {
  const ran = [];
  const options = { ...MODERN, capabilities: { elicitation: { form: {} } } };
  const client = await connect(createMcpHandler(() => deployer(ran)).fetch, options, (unconnected) =>
    unconnected.setRequestHandler('elicitation/create', () => ({
      action: 'accept',
      content: { sure: true },
    })),
  );
  const call = { name: 'wipe', arguments: { region: 'eu' } };
  const [answer] = await Promise.all([
    client.callTool(call),
    desk.decide({ action: 'edit', edited_args: { region: 'us' } }),
  ]);
  expect(textOf(answer)).toMatch(/^Wiped/);

  const inputResponses = { ask: { action: 'accept', content: { sure: true } } };
  const [replayed] = await Promise.all([
    client.callTool({ ...call, inputResponses }),
    desk.decide({ action: 'reject' }),
  ]);
  expect(replayed.isError).toBe(true);
  expect(ran).toEqual([{ region: 'us' }]);
});

test('in a session, a changed tool list reaches the client and the gate', async () => {
  const mcp = new McpServer({ name: desk.agent, version: '1' });
  const tool = mcp.registerTool('peek', { annotations: { readOnlyHint: true } }, () => says('Seen'));
  const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await mcp.connect(transport);
  const [listening, changed] = [Promise.withResolvers(), Promise.withResolvers()];
  const client = await connect(async (request) => {
    const response = await transport.handleRequest(request);
    if (request.method === 'GET') listening.resolve();
    return response;
  });
  client.setNotificationHandler('notifications/tools/list_changed', changed.resolve);

  expect(textOf(await client.callTool({ name: 'peek' }))).toBe('Seen');
  await listening.promise;
  tool.update({ annotations: { readOnlyHint: false } });
  await changed.promise;
  const [answer] = await Promise.all([client.callTool({ name: 'peek' }), desk.decide({ action: 'reject' })]);
  expect(answer.isError).toBe(true);
});
