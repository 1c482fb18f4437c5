import type { JsonObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';

export interface Outcome {
  ok: boolean;
  output?: unknown;
}

/** The right to run one call, once, with these arguments. */
export class Permit {
  /** With exact numbers. Pass them through `plainArguments` for JavaScript code. */
  readonly args: JsonObject;
  /** False where the gate had nothing against the call, so that nobody has vouched for it. */
  readonly gated: boolean;
  /** For the model, which would otherwise repeat its original call after an edit. */
  readonly notice: string | undefined;
  /** Records the outcome, where the caller will ever know it. Never throws. */
  readonly finish: (outcome?: Outcome) => Promise<void>;

  constructor(args: JsonObject, approval?: { edited: boolean; feedback?: string; finish: Permit['finish'] }) {
    this.args = args;
    this.gated = approval !== undefined;
    this.finish = approval?.finish ?? (async () => {});
    const notes = [
      approval?.edited &&
        `A reviewer edited this call, and it ran with ${JSON.stringify(args)}. Do not repeat the original call.`,
      approval?.feedback && `The reviewer added: ${approval.feedback}`,
    ];
    this.notice = notes.filter(Boolean).join(' ') || undefined;
  }

  /** Runs `work` and records how it went. */
  async run<T>(
    work: (args: JsonObject) => T | PromiseLike<T>,
    describe: (output: T) => Outcome = (output) => ({ ok: true, output }),
  ): Promise<T> {
    let output: T;
    try {
      output = await work(this.args);
    } catch (error) {
      await this.fail(error);
      throw error;
    }
    await this.finish(describe(output));
    return output;
  }

  fail(error: unknown): Promise<void> {
    return this.finish({ ok: false, output: messageOf(error) });
  }
}
