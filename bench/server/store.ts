import { Agent, request } from 'node:http';
import { sql } from 'kysely';
import { build } from 'vite';
import type { Backend } from '#api/backend.ts';
import type { Role } from '#core/roles.ts';
import { withBackend } from '#server/storage.ts';
import { createTestDatabase, POSTGRES_URL } from '#server/testing/postgres.ts';
import { startTestServer } from '#server/testing/server.ts';

export type StoreName = 'SQLite' | 'PostgreSQL';

export const STORES: StoreName[] = POSTGRES_URL ? ['SQLite', 'PostgreSQL'] : ['SQLite'];

// The server is measured as it is shipped. Running TypeScript would add a compiler to its memory.
await build({ configFile: 'vite.lib.config.ts', logLevel: 'warn' });

/** The `databaseUrl` of an empty store. */
export async function newStore(store: StoreName, cleanUp: AsyncDisposableStack): Promise<string | undefined> {
  if (store === 'SQLite') return undefined;
  return cleanUp.adopt(await createTestDatabase(), ({ drop }) => drop()).url;
}

/** `countersign serve` on a new store, which `fill` writes to first. */
export async function serveFilled<Filled>(
  store: StoreName,
  cleanUp: AsyncDisposableStack,
  fill: (backend: Backend) => Promise<Filled>,
) {
  const server = await startTestServer({
    command: ['dist/lib/cli.js'],
    databaseUrl: await newStore(store, cleanUp),
  });
  cleanUp.defer(server.stop);
  await server.node().kill();
  const filled = await withBackend(server.location, async (backend) => {
    const result = await fill(backend);
    // What autovacuum would have done while so much piled up.
    if (store === 'PostgreSQL') await sql`vacuum analyze`.execute(backend.db);
    return result;
  });
  await server.restart();

  const { hostname, port } = new URL(server.url);
  const agent = cleanUp.adopt(new Agent({ keepAlive: true }), (own) => own.destroy());
  /** The text of an answer, which must be a success. `fetch` would cost the client more than the server spends. */
  function call(role: Role, path: string, body?: object): Promise<string> {
    const options = {
      agent,
      hostname,
      port,
      path,
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${server.keys[role]}` },
    };
    return new Promise((resolve, reject) => {
      request(options, (response) => {
        let answer = '';
        response
          .setEncoding('utf8')
          .on('data', (chunk: string) => (answer += chunk))
          .on('error', reject)
          .on('end', () =>
            (response.statusCode ?? 500) < 300 ? resolve(answer) : reject(new Error(`${path}: ${answer}`)),
          );
      })
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  }
  const approve = (id: string) => call('reviewer', `/v1/approvals/${id}/decision`, { action: 'approve' });
  return { server, filled, call, approve };
}

export type Served<Filled> = Awaited<ReturnType<typeof serveFilled<Filled>>>;
