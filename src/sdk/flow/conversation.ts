import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { CountersignError } from '#core/answer.ts';
import { isObject, sameJson, type Json } from '#core/json/value.ts';
import { hasCode } from '../client/connection.ts';
import type { Gate, ProposedCall } from './gate.ts';
import type { Permit } from './permit.ts';
import { Turn, type Pause } from './turn.ts';
import { refuseRounded } from './values.ts';

/**
 * One invocation of an agent, for frameworks that hand over a turn's calls one at a time and leave it to
 * their caller to keep a checkpoint.
 */
export class Conversation {
  readonly #gate: Gate;
  readonly #session: string;
  /** Calls that the server has answered and that the framework has yet to execute. */
  readonly #ready = new Map<string, { turn: Turn; call?: ProposedCall }>();
  readonly #held = new Map<string, ProposedCall>();
  /** Calls whose `require_approval` is still thinking. Their turn waits for them. */
  readonly #proposals = new Set<Promise<ProposedCall>>();
  #gathering: { calls: ProposedCall[]; turn: Promise<Turn> } | undefined;

  constructor(gate: Gate, session = `ses_${randomUUID()}`, resumed?: Turn) {
    this.#gate = gate;
    this.#session = session;
    if (resumed) for (const call of resumed.run.calls) this.#ready.set(call.tool_call_id, { turn: resumed });
  }

  /** The permit for a call that the framework is about to execute. Calls that start together are one turn. */
  async take(proposal: Promise<ProposedCall>, signal: AbortSignal | undefined): Promise<Permit> {
    this.#proposals.add(proposal);
    const call = await proposal.finally(() => this.#proposals.delete(proposal));
    const rounded = refuseRounded(call.args);
    if (rounded) throw rounded;
    const ready = this.#ready.get(call.id);
    this.#ready.delete(call.id);
    const isSame = ready?.call
      ? ready.call.tool === call.tool && sameJson(ready.call.args, call.args)
      : ready?.turn.run.calls.some(
          ({ tool_call_id, tool }) => tool_call_id === call.id && tool === call.tool,
        );
    const turn = ready && isSame ? ready.turn : await this.#gather(call, signal);
    return turn.take(call, { signal, onPause: this.#gate.onPause });
  }

  #gather(call: ProposedCall, signal: AbortSignal | undefined): Promise<Turn> {
    if (!this.#gathering) {
      const calls: ProposedCall[] = [];
      const submit = async () => {
        do await Promise.allSettled(this.#proposals).then(() => setImmediate());
        while (this.#proposals.size > 0);
        this.#gathering = undefined;
        return this.#gate.submit(calls, { session: this.#session, signal });
      };
      this.#gathering = { calls, turn: submit() };
    }
    this.#gathering.calls.push(call);
    return this.#gathering.turn;
  }

  /**
   * Whether the framework must stop at this call. If so, nothing is stored until `suspend`, so that no
   * approval ever exists without the checkpoint that resumes it.
   */
  async mustPause(call: ProposedCall): Promise<boolean> {
    if (this.#ready.has(call.id) || refuseRounded(call.args)) return false;
    try {
      const turn = await this.#gate.submit([call], { session: this.#session, mayPause: false });
      this.#ready.set(call.id, { turn, call });
      return false;
    } catch (error) {
      if (!hasCode(error, 'WOULD_PAUSE')) throw error;
      this.#held.set(call.id, call);
      return true;
    }
  }

  /** Submits the calls that the framework stopped at, with the state that `resume` hands back. */
  async suspend(callIds: string[], framework: string, state: string): Promise<Pause> {
    const calls = callIds.map((id) => {
      const call = this.#held.get(id);
      if (!call)
        throw new Error(
          `Call ${id} cannot be suspended: this gate did not pause it, or has suspended it already.`,
        );
      return call;
    });
    const submission = {
      session: this.#session,
      checkpoint: { framework, state },
      whenBusy: 'throw',
    } as const;
    const { pause } = await this.#gate.submit(calls, submission);
    for (const id of callIds) this.#held.delete(id);
    return pause;
  }

  /**
   * Waits for a suspended turn's decisions. `restore` rebuilds the framework's state before anything is
   * claimed, so that a failure there costs no approval. Of all who resume a turn, one gets past this.
   */
  static async resume<State>(
    gate: Gate,
    runId: string,
    options: { framework: string; signal?: AbortSignal; restore: (state: string) => State | Promise<State> },
  ): Promise<{ conversation: Conversation; state: State; callIds: string[] }> {
    const run = await gate.client.runs.get(runId);
    const saved: Json | undefined =
      isObject(run.checkpoint) && run.checkpoint.framework === options.framework
        ? run.checkpoint.state
        : undefined;
    if (typeof saved !== 'string' || run.agent_id !== gate.agent)
      throw new CountersignError(
        'NOT_FOUND',
        `Run ${runId} is not one that ${gate.agent} suspended with ${options.framework}.`,
      );
    const state = await options.restore(saved);

    const turn = new Turn(gate.client, run);
    await turn.wait({ signal: options.signal, keepOnAbort: true });
    if (turn.run.status === 'completed' && run.calls.some((call) => call.source !== null))
      throw new CountersignError('hitl_resume_in_progress', `Run ${runId} has been resumed already.`);
    await turn.own();
    const callIds = run.calls.map((call) => call.tool_call_id);
    return { conversation: new Conversation(gate, run.session_id, turn), state, callIds };
  }
}
