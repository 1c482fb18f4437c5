import { randomUUID } from 'node:crypto';
import type { Claim, ResultInput, Run, RunInput, RunState, SoleTurnInput, TurnInput } from '#core/run.ts';
import { path, type Connection } from './connection.ts';

/** Under the minute after which proxies commonly drop a quiet connection. */
const POLL_SECONDS = 30;
const LONG_POLL = { waitSeconds: POLL_SECONDS, retrySeconds: Infinity };

interface Abortable {
  signal?: AbortSignal;
}

export class Runs {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Not retried, since a repeat would start a second run. `submitSoleTurn` is. */
  start(run: RunInput): Promise<Run> {
    return this.#connection.request('POST', '/v1/runs', { body: run, retrySeconds: 0 });
  }

  get(id: string): Promise<Run> {
    return this.#connection.request('GET', path`/v1/runs/${id}`);
  }

  submit(id: string, turn: TurnInput, { signal }: Abortable = {}): Promise<Run> {
    const options = { query: { calls: 'submitted' }, body: turn, signal };
    return this.#connection.request('POST', path`/v1/runs/${id}/calls`, options);
  }

  submitSoleTurn(turn: SoleTurnInput, { signal }: Abortable = {}): Promise<Run> {
    return this.#connection.request('POST', '/v1/turns', { body: turn, signal });
  }

  /** The run with its last turn, once it has stopped waiting. Reconnects for as long as that takes. */
  async wait(id: string, { signal }: Abortable = {}): Promise<Run> {
    for (;;) {
      const run = await this.#connection.request<Run>('GET', path`/v1/runs/${id}`, {
        query: { wait: POLL_SECONDS, turn: 'last' },
        ...LONG_POLL,
        signal,
      });
      if (run.status !== 'waiting_approval') return run;
    }
  }

  /** The one right to execute a call, with its final arguments. */
  claim(id: string, toolCallId: string, claimId: string = randomUUID()): Promise<Claim> {
    const options = { body: { claim_id: claimId } };
    return this.#connection.request('POST', path`/v1/runs/${id}/calls/${toolCallId}/claim`, options);
  }

  /** `claim`, as soon as the run stops waiting. It throws `NOT_CLAIMABLE` too where the run still waits after a while. */
  claimWhenDecided(id: string, toolCallId: string, { signal }: Abortable = {}): Promise<Claim> {
    return this.#connection.request('POST', path`/v1/runs/${id}/calls/${toolCallId}/claim`, {
      ...LONG_POLL,
      query: { wait: POLL_SECONDS },
      body: { claim_id: randomUUID() },
      signal,
    });
  }

  report(id: string, toolCallId: string, result: ResultInput, { complete = false } = {}): Promise<RunState> {
    const options = { query: { complete }, body: result };
    return this.#connection.request('POST', path`/v1/runs/${id}/calls/${toolCallId}/result`, options);
  }

  complete(id: string): Promise<Run> {
    return this.#connection.request('POST', path`/v1/runs/${id}/complete`);
  }

  cancel(id: string): Promise<Run> {
    return this.#connection.request('POST', path`/v1/runs/${id}/cancel`);
  }

  fail(id: string, errorCode?: string): Promise<Run> {
    return this.#connection.request('POST', path`/v1/runs/${id}/fail`, { body: { error_code: errorCode } });
  }
}
