import { afterAll, beforeAll, beforeEach, describe } from 'vitest';
import { parseJson } from '#core/json/parse.ts';
import { nodeSchemaChecker } from '#server/schema-checker.ts';
import { createApp } from '../app.ts';
import { startBackend } from '../backend.ts';
import { newId } from '../ids.ts';
import { createTenant } from '../tenants/tenants.ts';
import { STORES, type Store } from './stores.ts';

export const PEOPLE = ['viewer', 'reviewer', 'reviewer2', 'manager', 'admin', 'admin2', 'owner'];
const roleOf = (who: string) => who.replace(/(\d|-key)$/, '');
const personOf = (who: string) => who.replace(/-key$/, '');

const checkArguments = nodeSchemaChecker();

/** The API on a real store, with a clock that only tests move. `admin-key` is a key made by `admin`. */
export async function openWorld(store: Store) {
  const database = await store.open();
  const clock = { now: Date.parse('2030-01-01T08:00:00Z') };
  const backend = await startBackend({ database, checkArguments, now: () => clock.now });
  const app = createApp(backend, {
    kind: 'server',
    members: async () => PEOPLE.map((id) => ({ id, name: id, role: roleOf(id) })),
    authenticate({ req }) {
      const [tenant_id, who] = req.header('X-Test-Caller').split(' ');
      return {
        tenant_id,
        id: who.endsWith('-key') ? `apikey:${who}` : who,
        person_id: personOf(who),
        name: who,
        role: roleOf(who),
      };
    },
  });

  async function newTenant() {
    const tenantId = newId('tenant');
    await backend.write((tx) => createTenant(tx.db, tenantId, 'Test'));

    const fetchAs = (who: string, method: string, path: string, body?: unknown, headers = {}) =>
      app.request(path, {
        method,
        headers: { 'X-Test-Caller': `${tenantId} ${who}`, ...headers },
        body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      });

    async function send(who: string, method: string, path: string, body?: unknown, headers = {}) {
      const response = await fetchAs(who, method, path, body, headers);
      const text = await response.text();
      const answer = parseJson(text) as any;
      return { status: response.status, code: response.ok ? undefined : answer.code, body: answer, text };
    }

    /** The answer's body. A refusal fails the test. */
    async function must(who: string, method: string, path: string, body?: unknown) {
      const answer = await send(who, method, path, body);
      if (answer.code) throw new Error(`${method} ${path}: ${answer.text}`);
      return answer.body;
    }

    const startRun = (run = {}) => must('agent', 'POST', '/v1/runs', { agent_id: 'bot', ...run });
    const submit = (runId: string, calls: object[], more = {}) =>
      send('agent', 'POST', `/v1/runs/${runId}/calls`, {
        calls: calls.map((call, index) => ({
          tool_call_id: `c${index}`,
          tool: 'pay',
          args: { amount: 5 },
          ...call,
        })),
        ...more,
      });

    return {
      tenantId,
      backend,
      fetchAs,
      send,
      must,
      startRun,
      submit,
      newTenant,
      now: () => clock.now,
      advance: (minutes: number) => (clock.now += Math.round(minutes * 60_000)),
      get: (path: string, who = 'admin') => must(who, 'GET', path),
      tool: (name: string, tool = {}) =>
        must('admin', 'PUT', `/v1/tools/${name}`, { input_schema: { type: 'object' }, ...tool }),
      policy: (policy = {}) =>
        must('admin', 'POST', '/v1/policies', { name: 'Test', tool_pattern: '*', ...policy }),
      /** Applies a config in which each agent, by its id, has these tools. */
      agents: (tools: Record<string, (string | object)[]>) =>
        must('admin', 'POST', '/v1/agent-configs', {
          persistent_state: true,
          agents: Object.entries(tools).map(([name, list]) => ({ name, tools: list })),
        }),
      approval: (id: string, who = 'admin') => must(who, 'GET', `/v1/approvals/${id}`),
      run: (id: string) => must('agent', 'GET', `/v1/runs/${id}`),
      /** The log's entries of one kind, oldest first. */
      logged: async (action: string) =>
        (await must('admin', 'GET', '/v1/audit?limit=200')).items
          .filter((entry) => entry.action === action)
          .reverse(),
      decide: (who: string, id: string, decision: object | string) =>
        send(who, 'POST', `/v1/approvals/${id}/decision`, decision),
      claim: (runId: string, callId = 'c0', claim_id = 'first') =>
        send('agent', 'POST', `/v1/runs/${runId}/calls/${encodeURIComponent(callId)}/claim`, { claim_id }),
      /** Starts a run and submits one turn. `id` is the first call's approval. */
      async pause(calls: object[] = [{}], run = {}) {
        const { id: runId } = await startRun(run);
        const { body, text, code } = await submit(runId, calls);
        if (code) throw new Error(text);
        const ids = body.calls.map((call) => call.approval_id);
        return { runId, run: body, ids, id: ids[0] };
      },
    };
  }

  async function close() {
    await backend.close();
    await database.db.destroy();
  }

  return { newTenant, close };
}

export type Tenant = Awaited<ReturnType<Awaited<ReturnType<typeof openWorld>>['newTenant']>>;

/** Runs a suite on every store. `api` is a fresh tenant in each test. */
export function onEveryStore(suite: (api: Tenant) => void) {
  describe.each(STORES)('on $name', (store) => {
    const api = {} as Tenant;
    let world;
    beforeAll(async () => void (world = await openWorld(store)));
    beforeEach(async () => void Object.assign(api, await world.newTenant()));
    afterAll(() => world.close());
    suite(api);
  });
}
