import { CountersignError, readAnswer } from '#core/answer.ts';
import { SECOND, SERVER_TIME_HEADER } from '#core/time.ts';
import { noteServerTime } from './clock.ts';

const TIMEOUT_MS = 60 * SECOND;
/** Browsers let only small requests outlive their tab. */
const KEEPALIVE_LENGTH = 2000;

type Params = Record<string, string | number | boolean | null | undefined>;

let backendReady: Promise<unknown> | undefined;

/** Holds every request back until a backend that starts with the page is up. */
export function waitForBackend(ready: Promise<unknown> | undefined): void {
  backendReady = ready;
}

/** Empty parameters are left out. */
export function withQuery(path: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => (value ?? '') !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.size > 0 ? `${path}?${query}` : path;
}

/** The raw response, for a stream or a download. */
export async function fetchApi(path: string, init?: RequestInit): Promise<Response> {
  await backendReady;
  const response = await fetch(import.meta.env.BASE_URL + path.slice(1), init);
  noteServerTime(response.headers.get(SERVER_TIME_HEADER));
  return response;
}

/** A `body` that is a `Blob` goes as it is, with its own type. Throws a `CountersignError`. */
export async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const json = body === undefined || body instanceof Blob ? undefined : JSON.stringify(body);
  let response: Response;
  let text: string;
  try {
    response = await fetchApi(path, {
      method,
      headers: json === undefined ? {} : { 'Content-Type': 'application/json' },
      body: body instanceof Blob ? body : json,
      keepalive: json !== undefined && json.length < KEEPALIVE_LENGTH,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch (cause) {
    // A backend that failed to start has a better reason to give.
    await backendReady;
    throw new CountersignError('UNREACHABLE', 'The backend did not answer.', { cause });
  }
  return readAnswer<T>(response.status, response.headers.get('Content-Type'), text);
}

export function get<T>(path: string, params: Params = {}): Promise<T> {
  return request<T>('GET', withQuery(path, params));
}

export function codeOf(error: unknown): CountersignError['code'] | undefined {
  return error instanceof CountersignError ? error.code : undefined;
}
