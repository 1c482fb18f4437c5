import { parseJson } from '#core/json/parse.ts';
import type { Persona } from '#mocks/host/personas.ts';
import type { Host } from './host.ts';

export type Api = ReturnType<typeof apiOf>;

/** The HTTP API, as the agents and the other people of a test's tenant use it. */
export function apiOf(host: Pick<Host, 'send' | 'advance'>) {
  /** A `body` that is a string is sent as it is. In the answer, `text` is raw and `body` has exact numbers. */
  async function send(as: Persona, method: string, path: string, body?: unknown, headers = {}) {
    const answer = await host.send(as, {
      method,
      path,
      headers: { ...(body !== undefined && { 'Content-Type': 'application/json' }), ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const parsed: any = answer.headers['content-type']?.includes('json') ? parseJson(answer.text) : undefined;
    return { ...answer, body: parsed, code: answer.status < 400 ? undefined : (parsed?.code ?? 'NOT_JSON') };
  }

  /** The answer's body. A refusal fails the test. */
  async function must(as: Persona, method: string, path: string, body?: unknown) {
    const answer = await send(as, method, path, body);
    if (answer.code) throw new Error(`${method} ${path}: ${answer.text}`);
    return answer.body;
  }

  return {
    send,
    must,
    advance: (minutes: number) => host.advance(minutes),
    get: (path: string, as: Persona = 'admin') => must(as, 'GET', path),
    /** Registers a tool that pauses by default. */
    tool: (name: string, tool: object = {}) =>
      must('admin', 'PUT', `/v1/tools/${encodeURIComponent(name)}`, {
        input_schema: { type: 'object' },
        hitl_requirement: 'default_on',
        ...tool,
      }),
    policy: (policy: object = {}) =>
      must('admin', 'POST', '/v1/policies', { name: 'Test', tool_pattern: '*', ...policy }),
    decide: (as: Persona, id: string, decision: object | string) =>
      send(as, 'POST', `/v1/approvals/${id}/decision`, decision),
    claim: (runId: string, callId = 'c0', claim_id = 'first') =>
      send('agent', 'POST', `/v1/runs/${runId}/calls/${encodeURIComponent(callId)}/claim`, { claim_id }),
    result: (runId: string, result: object, callId = 'c0') =>
      must('agent', 'POST', `/v1/runs/${runId}/calls/${encodeURIComponent(callId)}/result`, result),
    /**
     * Starts a run and submits one turn: a call or several, with ids `c0`, `c1`, ... `id` is the first
     * call's approval. `args` may be JSON text, which keeps its numbers exact.
     */
    async pause(calls: Record<string, any> | Record<string, any>[] = {}, run: object = {}) {
      const { id: runId } = await must('agent', 'POST', '/v1/runs', { agent_id: 'bot', ...run });
      const turn = [calls].flat().map(({ args = { amount: 5 }, ...call }, index) => ({
        tool_call_id: `c${index}`,
        tool: 'pay',
        args: typeof args === 'string' ? parseJson(args) : args,
        ...call,
      }));
      const paused = await must('agent', 'POST', `/v1/runs/${runId}/calls`, { calls: turn });
      const ids: string[] = paused.calls.map((call) => call.approval_id);
      return { runId, run: paused, ids, id: ids[0] };
    },
  };
}
