import { randomUUID } from 'node:crypto';
import { asksForApproval, Gate, type GateOptions, type ToolTerms } from './flow/gate.ts';
import { plainArguments, toArguments } from './flow/values.ts';

export interface GuardOptions<Args> extends GateOptions, ToolTerms<Args> {
  /** The tool's name, which policies match. */
  name: string;
  /** Hands over a number that JavaScript would respell or round as a `JSON.rawJSON` value. */
  exactNumbers?: boolean;
}

export interface GuardedCallOptions {
  /** The conversation that "approve for this session" covers. Without one it covers this call alone. */
  session?: string;
  /** Why the agent wants this, for the reviewer. */
  reasoning?: string;
  /** Stops waiting, and withdraws the request. */
  signal?: AbortSignal;
}

/**
 * Wraps a function so that it runs only once the gate or a reviewer has let it, with the arguments that were
 * approved. Otherwise the wrapper throws: `NotRun` for a decision, `CountersignError` for anything else.
 */
export function guard<Args extends object, Result>(
  work: (args: Args) => Result | PromiseLike<Result>,
  { name, agent, client, onPause, exactNumbers, ...terms }: GuardOptions<Args>,
): (args: Args, options?: GuardedCallOptions) => Promise<Result> {
  if (!name) throw new Error('guard() needs the name of the tool, as the `name` option.');
  const gate = new Gate({ agent, client, onPause });

  return async (input, { session, reasoning, signal } = {}) => {
    const args = toArguments(input);
    const requireApproval = await asksForApproval(terms, input);
    const call = { id: randomUUID(), tool: name, terms, args, requireApproval, reasoning };
    const permit = await gate.pass(call, { session, signal });
    return permit.run((final) => work((exactNumbers ? final : plainArguments(final)) as Args));
  };
}
