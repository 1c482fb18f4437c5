import { CountersignError } from '#core/answer.ts';
import type { JsonObject } from '#core/json/value.ts';
import type { Call, Claim, Run } from '#core/run.ts';
import { messageOf } from '#core/text/message-of.ts';
import type { Countersign } from '../client/client.ts';
import { hasCode } from '../client/connection.ts';
import { warn } from '../client/tools.ts';
import { NotRun } from './not-run.ts';
import { Permit, type Outcome } from './permit.ts';
import { toOutput } from './values.ts';

/** A turn that waits for people. */
export interface Pause {
  runId: string;
  sessionId: string;
  approvals: { id: string; tool: string; toolCallId: string; url: string }[];
}

export interface Waiting {
  signal?: AbortSignal;
  onPause?: (pause: Pause) => unknown;
  /** Leave the approvals in the inbox when the caller gives up, because it can come back for them. */
  keepOnAbort?: boolean;
}

/** The calls that a model made together, from their submission to their results. It is one run. */
export class Turn {
  readonly #client: Countersign;
  readonly #taken = new Set<string>();
  readonly #unsettled: Set<string>;
  #run: Run;
  #decided: Promise<void> | undefined;
  #lead: { id: string; claim: Promise<Claim> } | undefined;

  constructor(client: Countersign, run: Run) {
    this.#client = client;
    this.#run = run;
    const open = run.calls.filter((call) => call.source !== null && call.ok === undefined);
    this.#unsettled = new Set(open.map((call) => call.tool_call_id));
  }

  get run(): Run {
    return this.#run;
  }

  get pause(): Pause {
    const approvals = this.#run.calls.flatMap(({ approval_id: id, tool, tool_call_id: toolCallId }) =>
      id === null ? [] : { id, tool, toolCallId, url: this.#client.linkTo(id) },
    );
    return { runId: this.#run.id, sessionId: this.#run.session_id, approvals };
  }

  /** Whether `take` would wait for people. */
  holds(callId: string): boolean {
    return this.#run.status === 'waiting_approval' && this.#call(callId).approval_id !== null;
  }

  /** Waits for the decision on a call, and claims it. Throws `NotRun` where the agent should go on without it. */
  async take({ id, args }: { id: string; args: JsonObject }, waiting: Waiting = {}): Promise<Permit> {
    if (this.#call(id).source === null) return new Permit(args);
    if (this.holds(id)) await this.wait(waiting);
    this.#requireLive();
    if (this.#lead?.id !== id) waiting.signal?.throwIfAborted();

    const { status, feedback } = this.#call(id);
    if (status === 'pending' || status === 'cancelled')
      throw new CountersignError('NOT_CLAIMABLE', `This call may not run: it is ${status}.`);
    if (status !== 'approved' && status !== 'allowed') {
      await this.#settle(id);
      throw new NotRun(status, feedback);
    }

    if (this.#taken.has(id))
      throw new CountersignError('hitl_resume_in_progress', 'This call has been claimed already.');
    this.#taken.add(id);
    if (status === 'approved') await this.own();
    const claim = await (this.#lead?.id === id
      ? this.#lead.claim
      : this.#client.runs.claim(this.#run.id, id));
    const permit = new Permit(claim.args, { ...claim, finish: (outcome) => this.#settle(id, outcome) });
    if (waiting.signal?.aborted) {
      await permit.fail('The caller gave up before the tool started, so it did not run.');
      waiting.signal.throwIfAborted();
    }
    return permit;
  }

  /** Until every approval of the turn has ended. */
  wait({ signal, onPause, keepOnAbort }: Waiting): Promise<void> {
    const { runs } = this.#client;
    const decided = async () => {
      if (this.#run.status !== 'waiting_approval') return;
      try {
        await onPause?.(this.pause);
        if (keepOnAbort || !(await this.#claimSoleApproval(signal)))
          this.#run = await runs.wait(this.#run.id, { signal });
      } catch (error) {
        // Nobody should be asked about a call that will never run.
        if (!keepOnAbort) await runs.cancel(this.#run.id).catch(() => {});
        throw error;
      }
    };
    return (this.#decided ??= decided());
  }

  /**
   * Saves a round trip where one call waits and is soon approved. Not for a turn that another process could
   * resume: the claim of a caller that died in silence would lock that one out.
   */
  async #claimSoleApproval(signal: AbortSignal | undefined): Promise<boolean> {
    const [call, second] = this.#run.calls.filter(({ approval_id }) => approval_id !== null);
    if (!call || second) return false;
    const claim = this.#client.runs.claimWhenDecided(this.#run.id, call.tool_call_id, { signal });
    try {
      await claim;
    } catch (error) {
      if (hasCode(error, 'NOT_CLAIMABLE')) return false;
      throw error;
    }
    this.#lead = { id: call.tool_call_id, claim };
    const calls = this.#run.calls.map((one): Call => (one === call ? { ...one, status: 'approved' } : one));
    this.#run = { ...this.#run, status: 'running', calls };
    return true;
  }

  /**
   * Of several who resume a turn, the one who claims its first approved call has all of it. Claiming in any
   * order could give each of them a part, and then none could go on.
   */
  async own(): Promise<void> {
    this.#requireLive();
    const id = this.#run.calls.find((call) => call.status === 'approved')?.tool_call_id;
    if (id !== undefined)
      await (this.#lead ??= { id, claim: this.#client.runs.claim(this.#run.id, id) }).claim;
  }

  #requireLive(): void {
    const { id, status, error_code } = this.#run;
    if (status !== 'cancelled' && status !== 'failed') return;
    const why = error_code === 'APPROVAL_EXPIRED' ? ': nobody approved it in time' : '';
    throw new CountersignError(
      'RUN_ENDED',
      `Run ${id} ${status === 'failed' ? 'has failed' : 'was cancelled'}${why}.`,
    );
  }

  #call(id: string): Call {
    const call = this.#run.calls.find(({ tool_call_id }) => tool_call_id === id);
    if (!call)
      throw new CountersignError('NOT_FOUND', `Run ${this.#run.id} has no call ${JSON.stringify(id)}.`);
    return call;
  }

  /** A failure here only warns: a caller that saw an error would think that the tool had not run. */
  async #settle(id: string, outcome?: Outcome): Promise<void> {
    const { runs } = this.#client;
    const complete = this.#unsettled.delete(id) && this.#unsettled.size === 0;
    try {
      if (outcome)
        await runs.report(
          this.#run.id,
          id,
          { ok: outcome.ok, output: toOutput(outcome.output) },
          { complete },
        );
      else if (complete) await runs.complete(this.#run.id);
    } catch (error) {
      warn(
        `The outcome of ${this.#call(id).tool} in run ${this.#run.id} was not recorded. ${messageOf(error)}`,
      );
    }
  }
}
