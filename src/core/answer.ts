import { parseJson } from './json/parse.ts';
import type { Problem, RefusalCode } from './refusal.ts';

/** A refusal from the backend, or `UNREACHABLE` when no answer came. */
export class CountersignError extends Error {
  override readonly name = 'CountersignError';
  readonly code: RefusalCode | 'UNREACHABLE';
  readonly problem: Problem | undefined;

  constructor(
    code: CountersignError['code'],
    message: string,
    options: { problem?: Problem; cause?: unknown } = {},
  ) {
    super(message, options);
    this.code = code;
    this.problem = options.problem;
  }
}

/** A response's body with its numbers exact. Throws a `CountersignError` for anything but success. */
export function readAnswer<T>(status: number, contentType: string | null | undefined, text: string): T {
  if (contentType?.startsWith('application/problem+json')) {
    const problem = parseJson(text) as unknown as Problem;
    throw new CountersignError(problem.code, problem.detail, { problem });
  }
  if (status >= 300 || !contentType?.startsWith('application/json')) {
    throw new CountersignError(
      'UNREACHABLE',
      `Something other than Countersign answered, with status ${status}.`,
    );
  }
  return parseJson(text) as T;
}
