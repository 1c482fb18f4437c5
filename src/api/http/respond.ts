import { problemOf, Refusal } from '#core/refusal.ts';
import { SERVER_TIME_HEADER } from '#core/time.ts';
import type { Backend } from '../backend.ts';
import { Refused } from '../refused.ts';

export function jsonResponse(
  value: unknown,
  status: number,
  now: number,
  type = 'application/json',
): Response {
  const headers = {
    'Content-Type': type,
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
    [SERVER_TIME_HEADER]: String(now),
  };
  return new Response(JSON.stringify(value), { status, headers });
}

export function refusalOf(error: unknown, backend: Backend): Refusal {
  if (error instanceof Refused) return error.refusal;
  const outage = backend.report(error);
  return outage
    ? new Refusal('UNAVAILABLE', outage)
    : new Refusal('INTERNAL', 'The backend failed unexpectedly. Its log has the cause.');
}

export function problemResponse(refusal: Refusal, now: number): Response {
  const problem = problemOf(refusal);
  return jsonResponse(problem, problem.status, now, 'application/problem+json');
}
