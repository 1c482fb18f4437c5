import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Backend } from '#api/backend.ts';
import { ROLES, type Role } from '#core/roles.ts';
import { createKey } from '../access/keys.ts';
import { DEFAULT_TENANT, operatorOf } from '../access/operator.ts';
import { withBackend, type Location } from '../storage.ts';
import { clientOf } from './client.ts';

/** The `countersign` command, to run with `node`. */
export const CLI = fileURLToPath(new URL('../../cli/main.ts', import.meta.url));

export interface TestServerOptions {
  /** By default a new folder, which `stop` removes. */
  data?: string;
  databaseUrl?: string;
  /** By default a free one. */
  port?: number;
  env?: Record<string, string>;
  /** What to give `node` in place of the source of the command. */
  command?: string[];
}

/** A key for each role, in a tenant that is created if it is new. Each counts as another person. */
export function addKeys(backend: Backend, tenant = DEFAULT_TENANT): Promise<Record<Role, string>> {
  return backend.write(async (tx) => {
    const operator = await operatorOf(tx, tenant);
    const keys = {} as Record<Role, string>;
    for (const role of ROLES) keys[role] = (await createKey(tx, operator, { name: role, role })).key;
    return keys;
  });
}

export function createKeys(location: Location, tenant?: string): Promise<Record<Role, string>> {
  return withBackend(location, (backend) => addKeys(backend, tenant));
}

/** `countersign serve` in a process of its own, once it listens. */
export async function spawnServer(options: TestServerOptions & Location) {
  const { data, databaseUrl = '', port = 0, env, command = [CLI] } = options;
  const child = spawn(process.execPath, [...command, 'serve', '--port', String(port), '--data', data], {
    env: { ...process.env, DATABASE_URL: databaseUrl, ...env },
  });
  const exited = once(child, 'close').then(([code]) => code as number | null);
  const output = { stdout: '', stderr: '' };
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      const listening = /listening on (\S+)\n/.exec((output.stdout += chunk));
      if (listening?.[1]) resolve(listening[1]);
    });
    void exited.then(() => reject(new Error(`The server did not start.\n${output.stderr}`)));
  });
  return {
    url,
    output,
    pid: child.pid,
    /** Resolves to its exit code. */
    kill(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** A real server on a free port, with its own data and a key for each role. */
export async function startTestServer(options: TestServerOptions = {}) {
  const data = options.data ?? mkdtempSync(join(tmpdir(), 'countersign-'));
  const location = { data, databaseUrl: options.databaseUrl };
  const keys = await createKeys(location);
  let node = await spawnServer({ ...options, ...location });
  const { url } = node;

  return {
    url,
    data,
    location,
    keys,
    ...clientOf(url, keys),
    node: () => node,
    /** Keys of another tenant, or of more people in this one. */
    createKeys: (tenant?: string) => createKeys(location, tenant),
    /** Starts it again on the same port and data, killing it first. Its clock may be set ahead. */
    async restart({ aheadMs = 0 } = {}) {
      await node.kill('SIGKILL');
      const movedClock = `data:text/javascript,const now = Date.now; Date.now = () => now() + ${aheadMs}`;
      const command = ['--import', movedClock, ...(options.command ?? [CLI])];
      node = await spawnServer({ ...options, ...location, command, port: Number(new URL(url).port) });
    },
    stop: async () => {
      await node.kill();
      if (!options.data) rmSync(data, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
