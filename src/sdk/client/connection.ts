import { setTimeout as sleep } from 'node:timers/promises';
import { CountersignError, readAnswer } from '#core/answer.ts';
import { messageOf } from '#core/text/message-of.ts';
import { SECOND } from '#core/time.ts';
import { fetchTransport, nodeTransport, type Fetch, type Transport } from './transport.ts';

const ANSWER_TIMEOUT_MS = 15 * SECOND;
const FIRST_DELAY_MS = 50;
const LONGEST_DELAY_MS = 5 * SECOND;

export interface ClientOptions {
  /** By default `COUNTERSIGN_URL`. */
  url?: string;
  /** By default `COUNTERSIGN_API_KEY`. */
  apiKey?: string;
  /** How long a request is retried while the server cannot be reached. By default 5. */
  retrySeconds?: number;
  fetch?: Fetch;
}

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** A body that is sent as it is. */
  text?: string;
  signal?: AbortSignal;
  retrySeconds?: number;
  /** How long the server has been asked to hold its answer back. */
  waitSeconds?: number;
  /** Called before each repeat. The attempt before it may have taken effect. */
  onRetry?: () => void;
}

export function hasCode(error: unknown, ...codes: CountersignError['code'][]): error is CountersignError {
  return error instanceof CountersignError && codes.includes(error.code);
}

/** Sends requests and repeats them through an outage, so only those that are safe to repeat belong here. */
export class Connection {
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #transport: Transport;
  readonly #fetch: Fetch;
  readonly #retrySeconds: number;

  constructor(options: ClientOptions) {
    const url = (options.url ?? process.env.COUNTERSIGN_URL)?.trim();
    const apiKey = (options.apiKey ?? process.env.COUNTERSIGN_API_KEY)?.trim();
    if (!url) throw new Error('Set COUNTERSIGN_URL to the address of your Countersign server.');
    const parsed = URL.parse(url);
    if (!parsed || !/^https?:$/.test(parsed.protocol))
      throw new Error(
        `The Countersign URL must begin with http:// or https://, and ${JSON.stringify(url)} does not.`,
      );
    if (!apiKey) throw new Error('Set COUNTERSIGN_API_KEY. `countersign keys create` makes a key.');
    if (!/^[!-~]+$/.test(apiKey)) throw new Error('The Countersign API key has a character that no key has.');

    this.url = parsed.origin + parsed.pathname.replace(/\/$/, '');
    this.#headers = { Authorization: `Bearer ${apiKey}`, 'Content-Type': 'application/json' };
    this.#transport = options.fetch ? fetchTransport(options.fetch) : nodeTransport;
    this.#fetch = options.fetch ?? ((...request) => fetch(...request));
    this.#retrySeconds = options.retrySeconds ?? 5;
  }

  async request<T>(method: string, path: string, options: RequestOptions = {}): Promise<T> {
    const { signal, retrySeconds = this.#retrySeconds, waitSeconds = 0 } = options;
    const url = this.url + path + queryString(options.query);
    const outgoing = {
      method,
      headers: this.#headers,
      body: options.text ?? (JSON.stringify(options.body) as string | undefined),
      timeoutMs: ANSWER_TIMEOUT_MS + waitSeconds * SECOND,
      signal,
    };
    let giveUpAt: number | undefined;

    for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
      signal?.throwIfAborted();
      try {
        return readAnswer<T>(...(await this.#transport(url, outgoing).catch(this.#unreachable)));
      } catch (error) {
        signal?.throwIfAborted();
        giveUpAt ??= performance.now() + retrySeconds * SECOND;
        if (!hasCode(error, 'UNREACHABLE', 'UNAVAILABLE') || performance.now() + delay > giveUpAt)
          throw error;
      }
      // Spread out, so that a restarted server does not meet all its agents at once.
      await sleep(delay * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
      options.onRetry?.();
    }
  }

  /** A GET whose answer may be too large to hold. It is not repeated. */
  async download(path: string): Promise<Response> {
    const send = this.#fetch;
    const init = { headers: this.#headers, redirect: 'manual' } as const;
    const response = await Promise.resolve(send(this.url + path, init)).catch(this.#unreachable);
    if (!response.ok)
      readAnswer(response.status, response.headers.get('Content-Type'), await response.text());
    return response;
  }

  readonly #unreachable = (cause: unknown): never => {
    const message = `Countersign cannot be reached at ${this.url}: ${messageOf(cause)}.`;
    throw new CountersignError('UNREACHABLE', message, { cause });
  };
}

function queryString(query: RequestOptions['query']): string {
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  if (given.length === 0) return '';
  return `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString()}`;
}

/** A template tag that keeps each value one segment of the path. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
