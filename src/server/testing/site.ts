import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Rank } from '#core/roles.ts';
import { MINUTE } from '#core/time.ts';
import { createLog } from '../log.ts';
import { startServer } from '../server.ts';
import { readSettings } from '../settings.ts';
import { clientOf, visitorOf } from './client.ts';
import { addKeys } from './server.ts';

export const PASSWORD = 'correct horse battery';

/** The server inside this process, with data of its own and a clock that can be moved on. */
export async function startSite(env: Record<string, string> = {}, databaseUrl?: string) {
  const data = mkdtempSync(join(tmpdir(), 'countersign-'));
  const logged: string[] = [];
  let ahead = 0;
  const server = await startServer({ host: '127.0.0.1', port: 0 }, { data, databaseUrl }, readSettings(env), {
    now: () => Date.now() + ahead,
    log: createLog('debug', { write: (line) => logged.push(line) }),
  });
  const { backend } = server.site;

  return {
    ...server,
    data,
    logged,
    async advance(minutes: number) {
      ahead += Math.round(minutes * MINUTE);
      await backend.write(async () => {});
      backend.changes.publish('all');
    },
    close: async () => {
      await server.close();
      rmSync(data, { recursive: true });
    },
  };
}

/** `startSite`, with a key for each role and ways to call it. */
export async function startSiteWithKeys(...options: Parameters<typeof startSite>) {
  const server = await startSite(...options);
  const keys = await addKeys(server.site.backend);
  const client = clientOf(server.url, keys);

  async function invite(email: string, role: Rank, by = 'owner'): Promise<string> {
    return (await client.must(by, 'POST', '/v1/invitations', { email, role })).link.split('#')[1];
  }

  return {
    ...server,
    ...client,
    keys,
    invite,
    /** A new member, signed in. */
    async join(email: string, role: Rank) {
      const visitor = visitorOf(server.url);
      const token = await invite(email, role);
      await visitor.send('POST', '/auth/invitation/accept', { token, name: email, password: PASSWORD });
      return { ...visitor, id: (await visitor.send('GET', '/v1/me')).body.id as string };
    },
  };
}

export type TestSite = Awaited<ReturnType<typeof startSiteWithKeys>>;
