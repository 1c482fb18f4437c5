import { isObject, type Json } from '#core/json/value.ts';
import { problemOf, Refusal } from '#core/refusal.ts';
import { hitlResumeSchema, sessionTopic, type SessionMessage } from '#core/session.ts';
import { SECOND } from '#core/time.ts';
import { getApproval } from '../approvals/rows.ts';
import { checked, parseBody } from '../http/input.ts';
import { refusalOf } from '../http/respond.ts';
import type { Call } from '../http/route.ts';
import { refuse } from '../refused.ts';
import { approvalsOfPause, decideInChat, messageFor } from './pause.ts';
import type { Listener, Socket } from './socket.ts';

/** How long a quiet socket can outlast its caller's access. It is told nothing meanwhile. */
const RECHECK_MS = 60 * SECOND;
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;

type Caller = Pick<Call, 'backend' | 'principal' | 'stillEntitled'>;

/** One chat client's view of a session: it is shown each pause, and may decide it. */
export class SessionChannel implements Listener {
  readonly #caller: Caller;
  readonly #session: string;
  readonly #socket: Socket;
  readonly #closed = new AbortController();
  /** The stored state of each pending approval that the client has. */
  readonly #shown = new Map<string, string>();
  /** By `tool_call_id`, the first approval that the client saw under it. */
  readonly #firstSeen = new Map<string, string>();
  readonly #deciding = new Set<string>();

  constructor(caller: Caller, session: string, socket: Socket) {
    this.#caller = caller;
    this.#session = session;
    this.#socket = socket;
    this.#follow().catch((error: unknown) =>
      this.#close(INTERNAL_ERROR, refusalOf(error, caller.backend).code),
    );
  }

  receive(text: string): void {
    let message: Json | undefined;
    const answer = async () => this.#resume((message = parseBody(text)));
    answer().catch((error: unknown) => {
      const refusal = refusalOf(error, this.#caller.backend);
      const id = isObject(message) ? message.tool_call_id : undefined;
      return this.#send({
        ...problemOf(asResumeRefusal(refusal)),
        type: 'Error',
        ...(typeof id === 'string' && { tool_call_id: id }),
      });
    });
  }

  closed(): void {
    this.#closed.abort();
  }

  async #follow(): Promise<void> {
    const { changes } = this.#caller.backend;
    const { signal } = this.#closed;
    const watch = changes.watch(sessionTopic(this.#caller.principal.tenant_id, this.#session), signal);
    let run: { id: string; stop: () => void } | undefined;
    try {
      while (!signal.aborted && !changes.closed && (await this.#isEntitled())) {
        const pause = await this.#pause();
        const id = pause[0]?.run_id;
        if (id !== undefined && id !== run?.id) {
          run?.stop();
          run = { id, stop: changes.subscribe(id, watch.poke) };
          // The run may have changed between the read and the subscription.
          watch.poke();
        }
        await this.#show(pause);
        await watch.next(RECHECK_MS);
      }
      this.#close(GOING_AWAY, 'The server is shutting down.');
    } finally {
      run?.stop();
      watch.stop();
    }
  }

  /** Sends what differs from what the client has: first what has ended, then what is new or has changed. */
  async #show(pause: Awaited<ReturnType<typeof approvalsOfPause>>): Promise<void> {
    const { backend, principal } = this.#caller;
    const pending = new Map(pause.filter(({ open }) => open).map(({ id, doc }) => [id, doc]));
    for (const id of new Set([...this.#shown.keys(), ...pending.keys()])) {
      const doc = pending.get(id);
      if (doc === this.#shown.get(id)) continue;
      const message = messageFor(await getApproval(backend.db, principal, id));
      if (message.type === 'HitlResolved' || doc === undefined) this.#shown.delete(id);
      else this.#shown.set(id, doc);
      if (!this.#firstSeen.has(message.tool_call_id)) this.#firstSeen.set(message.tool_call_id, id);
      await this.#send(message);
    }
  }

  async #resume(message: Json): Promise<void> {
    const { backend, principal } = this.#caller;
    if (!(await this.#isEntitled())) return;
    const pause = await this.#pause();
    if (pause.length > 0 && isObject(message) && message.type !== 'HitlResume')
      refuse('hitl_session_busy', 'This session is waiting for a decision. Send a HitlResume.');
    const { tool_call_id, approval_id, decision } = checked(hitlResumeSchema, message);
    if (pause.length === 0)
      refuse('hitl_no_pending_pause', 'Nothing in this session is waiting for a decision.');

    // A late answer to an earlier call of the same id must not decide this one.
    const meant = approval_id ?? this.#firstSeen.get(tool_call_id);
    const approval = pause.find((one) => one.tool_call_id === tool_call_id && one.id === (meant ?? one.id));
    if (!approval) refuse('hitl_tool_call_mismatch', 'That call is not one that this session is waiting on.');
    if (this.#deciding.has(approval.id))
      refuse('hitl_resume_in_progress', 'This call is being decided already.');

    this.#deciding.add(approval.id);
    await decideInChat(backend, principal, approval.id, decision).finally(() =>
      this.#deciding.delete(approval.id),
    );
  }

  async #pause() {
    const { backend, principal } = this.#caller;
    await backend.settle();
    return approvalsOfPause(backend.db, { tenant: principal.tenant_id, session: this.#session });
  }

  async #isEntitled(): Promise<boolean> {
    if (await this.#caller.stillEntitled()) return true;
    this.#close(POLICY_VIOLATION, 'Your access has changed or ended.');
    return false;
  }

  async #send(message: SessionMessage): Promise<void> {
    if (!this.#closed.signal.aborted) await this.#socket.send(JSON.stringify(message));
  }

  #close(code: number, reason: string): void {
    if (!this.#closed.signal.aborted) this.#socket.close(code, reason);
    this.closed();
  }
}

/** The socket has one code for a call that someone else has got to first. */
function asResumeRefusal(refusal: Refusal): Refusal {
  const isTaken = refusal.code === 'ALREADY_DECIDED' || refusal.code === 'DECISION_HELD';
  return isTaken ? new Refusal('hitl_resume_in_progress', refusal.detail, refusal.facts) : refusal;
}
