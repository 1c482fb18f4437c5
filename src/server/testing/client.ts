import { parseJson } from '#core/json/parse.ts';
import type { Role } from '#core/roles.ts';

async function answerOf(response: Response) {
  const text = await response.text();
  const body = (response.headers.get('Content-Type')?.includes('json') ? parseJson(text) : undefined) as any;
  const { status, headers } = response;
  return { status, headers, code: status < 400 ? undefined : (body?.code ?? 'NOT_JSON'), body, text };
}

function request(url: string, method: string, body: unknown, headers: Record<string, string>) {
  return fetch(url, {
    method,
    redirect: 'manual',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

/** A server's API, as callers with keys use it. `who` is a role or a key. */
export function clientOf(url: string, keys: Record<Role, string>) {
  const open = (who: string, method: string, path: string, body?: unknown, headers = {}) =>
    request(url + path, method, body, { Authorization: `Bearer ${keys[who as Role] ?? who}`, ...headers });
  const send = (...args: Parameters<typeof open>) => open(...args).then(answerOf);

  /** The answer's body. A refusal throws. */
  async function must(who: string, method: string, path: string, body?: unknown) {
    const answer = await send(who, method, path, body);
    if (answer.code) throw new Error(`${method} ${path}: ${answer.text}`);
    return answer.body;
  }

  return {
    open,
    send,
    must,
    decide: (who: string, id: string, action = 'approve') =>
      send(who, 'POST', `/v1/approvals/${id}/decision`, { action }),
    /** Starts a run that waits on one call, `c0`. `id` is its approval. */
    async pause(call = {}) {
      const run = await must('agent', 'POST', '/v1/runs', { agent_id: 'bot' });
      const calls = [{ tool_call_id: 'c0', tool: 'pay', args: { amount: 5 }, ...call }];
      const paused = await must('agent', 'POST', `/v1/runs/${run.id}/calls`, { calls });
      return { runId: run.id as string, id: paused.calls[0].approval_id as string };
    },
  };
}

/** Sends what a browser on the server's own pages would: its origin, and the cookies that it was given. */
export function visitorOf(url: string) {
  const cookies = new Map<string, string>();

  async function open(method: string, path: string, body?: unknown, headers = {}) {
    const Cookie = [...cookies.values()].join('; ');
    const own = { Origin: url, ...(Cookie && { Cookie }), ...headers };
    const response = await request(new URL(path, url).href, method, body, own);
    for (const [pair = ''] of response.headers.getSetCookie().map((cookie) => cookie.split(';'))) {
      const [name = '', value] = pair.split('=');
      if (value) cookies.set(name, pair);
      else cookies.delete(name);
    }
    return response;
  }

  return { cookies, open, send: (...args: Parameters<typeof open>) => open(...args).then(answerOf) };
}
