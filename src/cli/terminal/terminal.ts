// The entry of `countersign/terminal`.
import type { Run } from '#core/run.ts';
import { messageOf } from '#core/text/message-of.ts';
import { Countersign } from '#sdk/client/client.ts';
import type { Fetch } from '#sdk/client/transport.ts';
import { InputEnded, Prompt, type Input } from './prompt.ts';
import { reviewOne } from './review-one.ts';

const url = 'http://terminal.invalid';

export interface TerminalOptions {
  /** By default stdin, which must then be a terminal: piped data is nobody's decision. */
  input?: Input;
  /** By default stderr. */
  output?: NodeJS.WritableStream;
}

/** A client that needs no server: it keeps the same rules in memory, and asks at this process's terminal. */
export class TerminalClient extends Countersign {
  override readonly durable = false;

  constructor({ input, output = process.stderr }: TerminalOptions = {}) {
    if (!input && !process.stdin.isTTY)
      throw new Error('There is no terminal to ask in. Use a Countersign server, or name an `input`.');
    const app = import('./local-backend.ts').then(({ startLocalBackend }) => startLocalBackend());
    const fetch: Fetch = async (address, init) => (await app).request(address, init);
    const person = new Countersign({ url, apiKey: 'person', fetch });
    const prompt = new Prompt(input ?? process.stdin, output);
    let asking = Promise.resolve();

    super({
      url,
      apiKey: 'agent',
      async fetch(address, init) {
        const response = await fetch(address, init);
        if (!/\/(turns|calls)(\?|$)/.test(address)) return response;
        const run = (await response.clone().json()) as Run;
        if (run.status === 'waiting_approval') asking = asking.then(() => askAbout(run, person, prompt));
        return response;
      },
    });
  }

  override linkTo(approvalId: string): string {
    return `terminal:${approvalId}`;
  }
}

async function askAbout(run: Run, client: Countersign, prompt: Prompt): Promise<void> {
  // An agent that gives up, or a deadline, takes the question away.
  const over = new AbortController();
  const { signal } = over;
  const end = () => over.abort();
  client.runs.wait(run.id, { signal }).then(end, end);

  for (const id of run.calls.flatMap((call) => call.approval_id ?? [])) {
    try {
      await reviewOne(id, { client, prompt, signal });
    } catch (error) {
      if (signal.aborted) return prompt.say('This is no longer waiting.');
      const feedback = error instanceof InputEnded ? 'Nobody answered in the terminal.' : messageOf(error);
      await client.approvals.decide(id, { action: 'reject', feedback }).catch(end);
    }
  }
}
