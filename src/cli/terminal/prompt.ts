import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough to read what was typed before a card appeared. */
const TYPE_AHEAD_MS = 150;

export type Input = NodeJS.ReadableStream & { isTTY?: boolean };

export class InputEnded extends Error {}

/** Questions and answers, a line at a time. Between questions it does not keep the process alive. */
export class Prompt {
  readonly output: NodeJS.WritableStream;
  readonly #input: Input;
  readonly #lines: string[] = [];
  #started = false;
  #wake: (() => void) | undefined;
  #ended = false;

  constructor(input: Input, output: NodeJS.WritableStream) {
    this.#input = input;
    this.output = output;
  }

  say(text: string): void {
    this.output.write(`${text}\n`);
  }

  /** A key that was pressed before a card was shown is no answer to it. */
  async dropTypeAhead(): Promise<void> {
    if (!this.#input.isTTY) return;
    await this.#listen(() => sleep(TYPE_AHEAD_MS));
    this.#lines.length = 0;
  }

  /** Throws `InputEnded` where no answer can come. */
  async ask(question: string, signal?: AbortSignal): Promise<string> {
    signal?.throwIfAborted();
    this.output.write(question);
    if (this.#lines.length === 0 && !this.#ended) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = (this.#wake = () => resolve());
      signal?.addEventListener('abort', wake);
      await this.#listen(() => promise);
      signal?.removeEventListener('abort', wake);
    }
    const line = signal?.aborted ? undefined : this.#lines.shift();
    if (line === undefined || !this.#input.isTTY) this.say('');
    signal?.throwIfAborted();
    if (line === undefined) throw new InputEnded();
    return line.trim();
  }

  async #listen(until: () => Promise<unknown>): Promise<void> {
    if (!this.#started) this.#start();
    this.#input.resume();
    await until();
    this.#input.pause();
  }

  #start(): void {
    this.#started = true;
    // The terminal's own line editing stays on, and so does Ctrl-C.
    createInterface({ input: this.#input, terminal: false, crlfDelay: Infinity })
      .on('line', (line) => {
        this.#lines.push(line);
        this.#wake?.();
      })
      .on('close', () => {
        this.#ended = true;
        this.#wake?.();
      });
  }
}
