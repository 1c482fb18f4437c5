import { Command, InvalidArgumentError } from 'commander';
import type { OpenUpstream } from '#sdk/mcp/messages.ts';
import { waitOption } from './wait-option.ts';

interface McpOptions {
  url?: URL;
  header?: Record<string, string>;
  agent?: string;
  name?: string;
  wait: number;
  forwardRoots?: boolean;
}

function readUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new InvalidArgumentError('It must begin with http:// or https://.');
}

function addHeader(text: string, earlier?: Record<string, string>): Record<string, string> {
  const [, name, value] = /^\s*([\w-]+)\s*:([ -~]*)$/.exec(text) ?? [];
  // Commander's own error would repeat the text, which is often a secret.
  if (!name || value === undefined) throw new Error('Write each --header as "Name: value".');
  return { ...earlier, [name]: value.trim() };
}

async function upstreamOf([command, ...args]: string[], { url, header }: McpOptions): Promise<OpenUpstream> {
  if (command && !url && !header)
    return (await import('#sdk/mcp/command-upstream.ts')).commandUpstream(command, args);
  if (command || !url)
    throw new Error('Name one MCP server: its command after "--", or its --url with any --header.');
  const { HttpUpstream } = await import('#sdk/mcp/http-upstream.ts');
  return (events) => new HttpUpstream(url, header ?? {}, events);
}

export const mcpCommand = new Command('mcp')
  .description("Gate an MCP server's tools, for any MCP client")
  .usage('[options] -- <server command...> | [options] --url <url>')
  .argument('[command...]', 'the command that starts the server')
  .option('--url <url>', 'a remote server, over Streamable HTTP', readUrl)
  .option('--header <header>', '"Name: value" for the remote server; may be repeated', addHeader)
  .option(
    '--agent <name>',
    "the name that reviewers and policies know the client by (default: the client's own)",
  )
  .option('--name <slug>', "the name that policies know the server by (default: the server's own)")
  .addOption(waitOption())
  .option('--forward-roots', "let the client's roots reach the server, which may widen the folders it serves")
  .passThroughOptions()
  .action(async (command: string[], options: McpOptions) => {
    const upstream = await upstreamOf(command, options);
    const { Countersign } = await import('#sdk/client/client.ts');
    const { runProxy } = await import('#sdk/mcp/proxy.ts');
    const stop = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
    await runProxy({
      ...options,
      client: new Countersign(),
      waitSeconds: options.wait,
      upstream,
      input: process.stdin,
      output: process.stdout,
      signal: stop.signal,
    });
  });
