import { expect, type Page } from '@playwright/test';
import { DAY, isoTime } from '#core/time.ts';
import { DEMO_TENANT, PEOPLE, PERSONAS, type Persona } from '#mocks/host/personas.ts';
import { createKey } from '#server/access/keys.ts';
import { addMember } from '#server/access/members.ts';
import { operatorOf } from '#server/access/operator.ts';
import { SESSION_COOKIE, signToken } from '#server/sign-in/cookie.ts';
import { serverDb } from '#server/tables.ts';
import { ALLOW_LOOPBACK } from '#server/testing/receiver.ts';
import { startSite } from '#server/testing/site.ts';
import type { Host, HostSetup } from './host.ts';

export type Server = Awaited<ReturnType<typeof startServer>>;

/** A server for one test. The browser reaches it by a name that is not localhost, and so has no secure context. */
export async function startServer(env: Record<string, string> = {}) {
  const server = await startSite({ ...ALLOW_LOOPBACK, ...env });
  return { ...server, baseURL: server.url.replace('127.0.0.1', 'countersign.test') };
}

/** The demo's people as members, under the same ids, each with a session whose token is their id. */
function addPersonas({ site: { backend } }: Server, tenant: HostSetup['tenant']): Promise<string> {
  return backend.write(async (tx) => {
    const operator = await operatorOf(tx, DEMO_TENANT.id);
    if (tenant === 'demo') await (await import('#mocks/tenant/seed.ts')).seed(backend, tx);
    const [db, dated] = [serverDb(tx.db), { createdAt: isoTime(tx.now), updatedAt: isoTime(tx.now) }];
    for (const { id, name, role } of PEOPLE) {
      const email = `${id}@example.com`;
      await db
        .insertInto('auth_users')
        .values({ id, name, email, emailVerified: 1, ...dated })
        .execute();
      await addMember(tx, { tenant_id: DEMO_TENANT.id, email, name, role }, undefined, operator);
      const session = { id, userId: id, token: id, expiresAt: isoTime(tx.now + 365 * DAY), ...dated };
      await db.insertInto('auth_sessions').values(session).execute();
    }
    return (await createKey(tx, operator, PERSONAS.agent)).key;
  });
}

export async function serverHost({ context, server, tenant }: HostSetup): Promise<Host> {
  const agentKey = await addPersonas(server, tenant);
  const cookieOf = (as: Persona) => encodeURIComponent(signToken(as, server.site.secret));
  const signIn = (url: string, as: Persona) =>
    context.addCookies([{ name: SESSION_COOKIE, value: cookieOf(as), url }]);
  await signIn(server.baseURL, 'admin');
  context.on('console', (message) => expect.soft(message.text()).not.toMatch(/Content.Security.Policy/i));
  const people = new Map<Page, Persona>();

  return {
    async send(as, { path, headers, ...init }) {
      const caller =
        as === 'agent'
          ? { Authorization: `Bearer ${agentKey}` }
          : { Cookie: `${SESSION_COOKIE}=${cookieOf(as)}`, Origin: server.url };
      const response = await fetch(server.url + path, { ...init, headers: { ...caller, ...headers } });
      return {
        status: response.status,
        headers: Object.fromEntries(response.headers),
        text: await response.text(),
      };
    },
    async open(page, path, as) {
      // Tabs share their cookies, so a second person needs a name of their own for the server.
      const alone = [...people.set(page, as).values()].every((person) => person === as);
      const origin = alone ? server.baseURL : server.baseURL.replace('//', `//${as}.`);
      await signIn(origin, as);
      await page.goto(origin + path);
    },
    advance: (minutes) => server.advance(minutes),
  };
}
