import { randomUUID } from 'node:crypto';
import type { Json, JsonObject } from '#core/json/value.ts';
import { LIMITS } from '#core/limits.ts';
import type { SoleTurnInput } from '#core/run.ts';
import { headOf } from '#core/text/invisible.ts';
import type { ToolInput } from '#core/tool.ts';
import { Countersign } from '../client/client.ts';
import { hasCode } from '../client/connection.ts';
import type { Permit } from './permit.ts';
import { Turn, type Pause, type Waiting } from './turn.ts';

/** What the code says of a tool. A tool that says nothing needs approval, which a session can be spared. */
export interface ToolTerms<Args = never> extends Partial<ToolInput> {
  /** Asks for approval by the arguments. With it, other calls of the tool run unless a policy says otherwise. */
  require_approval?: (args: Args) => boolean | PromiseLike<boolean>;
}

export interface GateOptions {
  /** The name that reviewers, policies and grants know the agent by. */
  agent: string;
  /** By default, one that reads `COUNTERSIGN_URL` and `COUNTERSIGN_API_KEY`. */
  client?: Countersign;
  /** Told when calls start to wait in this process, for instance to show their links. */
  onPause?: (pause: Pause) => unknown;
}

export interface GatedTool {
  name: string;
  terms: ToolTerms;
}

export interface ProposedCall {
  id: string;
  tool: string;
  args: JsonObject;
  /** Declared to the server first. Left out for a tool that is declared already, or unknown. */
  terms?: ToolTerms;
  requireApproval?: boolean;
  reasoning?: string;
}

export interface Submission extends Waiting {
  session?: string;
  runId?: string;
  checkpoint?: Json;
  attach?: boolean;
  /** What a turn that needs approval does in a session that has a pause already. By default it queues. */
  whenBusy?: 'queue' | 'throw';
  mayPause?: boolean;
}

/** The time comes first so that new rows land together in the server's index. */
const newRunId = () => `run_${Date.now().toString(36)}${randomUUID().replaceAll('-', '').slice(-16)}`;

/** The way from an agent's calls to the server's gate, shared by every adapter. */
export class Gate {
  readonly client: Countersign;
  readonly agent: string;
  readonly onPause: GateOptions['onPause'];

  constructor({ agent, client, onPause, suspend }: GateOptions & { suspend?: boolean }) {
    if (!agent) throw new Error('Countersign needs the name of the agent, as the `agent` option.');
    this.agent = agent;
    this.client = client ?? new Countersign();
    this.onPause = onPause;
    if (suspend && !this.client.durable)
      throw new Error(
        '`suspend` needs a Countersign server: approvals in the terminal end with this process.',
      );
  }

  declare({ name, terms: { require_approval, ...terms } }: GatedTool): Promise<void> {
    const description = terms.description && headOf(terms.description, LIMITS.textLength);
    return this.client.tools.declare({
      name,
      terms: { ...terms, description },
      implied: { hitl_requirement: require_approval || terms.source === 'mcp' ? 'never' : 'default_on' },
    });
  }

  async submit(calls: ProposedCall[], submission: Submission = {}): Promise<Turn> {
    const { signal, whenBusy = 'queue' } = submission;
    await Promise.all(calls.flatMap(({ tool, terms }) => (terms ? this.declare({ name: tool, terms }) : [])));
    const turn: SoleTurnInput = {
      run_id: submission.runId ?? newRunId(),
      agent_id: this.agent,
      session_id: submission.session,
      checkpoint: submission.checkpoint,
      attach: submission.attach,
      may_pause: submission.mayPause,
      calls: calls.map(({ id, tool, args, requireApproval, reasoning }) => ({
        tool_call_id: id,
        tool,
        args,
        require_approval: requireApproval,
        reasoning_summary: reasoning ? headOf(reasoning, LIMITS.textLength) : undefined,
      })),
    };

    for (;;) {
      signal?.throwIfAborted();
      try {
        // Not aborted halfway: only its answer says whether there is an approval to withdraw.
        return new Turn(this.client, await this.client.runs.submitSoleTurn(turn));
      } catch (error) {
        if (!hasCode(error, 'hitl_session_busy') || whenBusy === 'throw') throw error;
        await this.client.runs.wait(error.problem?.run_id as string, { signal });
      }
    }
  }

  /** A call that is a turn by itself. */
  async pass(call: ProposedCall, submission: Submission = {}): Promise<Permit> {
    const turn = await this.submit([call], submission);
    return turn.take(call, { onPause: this.onPause, ...submission });
  }
}

/** Asks a tool's own callback. Anything but a plain no counts as yes. */
export async function asksForApproval(terms: ToolTerms | undefined, args: unknown): Promise<boolean> {
  const ask = terms?.require_approval;
  return ask !== undefined && (await ask(args as never)) !== false;
}

/** So that a mistyped name does not leave a tool on weaker terms than its author meant. */
export function requireKnownTools(terms: object, names: string[]): void {
  const unknown = Object.keys(terms).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(
      `Terms are given for ${JSON.stringify(unknown)}, but the tools are: ${names.join(', ')}.`,
    );
}
