import type { Problem } from '#core/refusal.ts';
import { PERSONA_HEADER, type Persona } from './personas.ts';

export type Fetch = (request: Request) => Response | Promise<Response>;

/** Calls the HTTP API and returns its answer. A refusal is thrown. */
export type Client = <Answer>(method: string, path: string, body?: unknown) => Promise<Answer>;

export function requestAs(persona: Persona, path: string, init?: RequestInit): Request {
  return new Request(new URL(path, 'http://localhost'), { ...init, headers: { [PERSONA_HEADER]: persona } });
}

export function clientAs(persona: Persona, fetch: Fetch): Client {
  return async <Answer>(method: string, path: string, body?: unknown) => {
    const response = await fetch(requestAs(persona, path, { method, body: JSON.stringify(body) }));
    const answer: unknown = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${(answer as Problem).detail}`);
    return answer as Answer;
  };
}
