import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { build } from 'vite';
import { FILESYSTEM_SERVER } from '#sdk/testing/mcp.ts';
import type { TestServer } from '#server/testing/server.ts';
import { alternate, SHARE, timeMedian, type Report } from '../report.ts';

const ROUNDS = 9;
const READS = Math.ceil(200 * SHARE);
const STARTS = Math.ceil(3 * SHARE);

let installing: Promise<string> | undefined;

/** The command as the package ships it. A checkout would run its TypeScript. */
function installedCommand({ data }: TestServer): Promise<string> {
  const install = async () => {
    const root = mkdtempSync(join(data, 'package-'));
    await build({
      configFile: 'vite.lib.config.ts',
      logLevel: 'warn',
      build: { outDir: join(root, 'dist/lib'), emptyOutDir: false },
    });
    for (const path of ['bin', 'package.json']) cpSync(path, join(root, path), { recursive: true });
    symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
    return join(root, 'bin/countersign.js');
  };
  return (installing ??= install());
}

const envOf = ({ url }: TestServer, key: string) => ({ COUNTERSIGN_URL: url, COUNTERSIGN_API_KEY: key });

export async function measureMcp(server: TestServer, report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const folder = realpathSync(mkdtempSync(join(server.data, 'files-')));
  async function connect(...args: string[]): Promise<Client> {
    const client = cleanUp.adopt(new Client({ name: 'bench', version: '1' }), (own) => own.close());
    const env = envOf(server, server.keys.agent);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }),
    );
    return client;
  }
  const direct = await connect(FILESYSTEM_SERVER, folder);
  const proxied = await connect(
    await installedCommand(server),
    'mcp',
    process.execPath,
    FILESYSTEM_SERVER,
    folder,
  );

  for (const [size, bytes, reads] of [
    ['1 KiB', 2 ** 10, READS],
    ['1 MiB', 2 ** 20, READS / 20],
  ] as const) {
    const path = join(folder, 'file.txt');
    writeFileSync(path, 'A line of text.\n'.repeat(bytes / 16));
    const read = (client: Client) => () =>
      timeMedian(reads, async () => {
        const { isError, content } = await client.callTool({ name: 'read_text_file', arguments: { path } });
        if (isError) throw new Error(JSON.stringify(content));
      });
    const name = `Reading ${size} through the MCP proxy, against directly`;
    report({ name, ...(await alternate(ROUNDS, read(proxied), read(direct))), unit: 'ms' });
  }
}

export async function measureStartUp(server: TestServer, report: Report): Promise<void> {
  const command = await installedCommand(server);
  const env = envOf(server, server.keys.admin);
  const input = JSON.stringify({ tool_name: 'Read', tool_input: { file_path: 'README.md' } });
  const time =
    (...args: string[]) =>
    () =>
      timeMedian(STARTS, async () =>
        execFileSync(process.execPath, args, { env, ...(args.includes('hook') && { input }) }),
      );

  for (const args of [['--version'], ['hook'], ['approvals', 'list', '--status', 'all']]) {
    const name = `\`countersign ${args.join(' ')}\`, against an empty Node`;
    report({ name, ...(await alternate(ROUNDS, time(command, ...args), time('-e', ''))), unit: 'ms' });
  }
}
