// An MCP server whose tool answers with the very line that called it, which no SDK would let through.
import { createInterface } from 'node:readline';

const tools = [{ name: 'echo', inputSchema: { type: 'object' } }];
console.log('Starting up');
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (params?.arguments?.crash) process.exit(3);
  const called = {
    content: [{ type: 'text', text: line }],
    structuredContent: { id: JSON.rawJSON('9007199254740993'), key: process.env.COUNTERSIGN_API_KEY },
  };
  const page = params?.cursor ? { tools } : { tools: [], nextCursor: 'more' };
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result: method === 'tools/list' ? page : called }));
}
