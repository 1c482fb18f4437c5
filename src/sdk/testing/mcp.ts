import { fileURLToPath } from 'node:url';
import { Client, type ClientOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN } from './cli.ts';

export const FILESYSTEM_SERVER = fileURLToPath(
  import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'),
);

/** A real MCP client in front of `countersign mcp`. */
export async function connectThroughProxy(
  { agent, env }: { agent: string; env: Record<string, string> },
  args: string[],
  options?: ClientOptions,
  prepare?: (client: Client) => void,
) {
  const client = new Client({ name: agent, version: '1' }, options);
  prepare?.(client);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', ...args],
    env,
    stderr: 'ignore',
  });
  await client.connect(transport);
  return Object.assign(client, { pid: transport.pid });
}

export const textOf = (result: any): string => result.content.map((block: any) => block.text).join('\n');
