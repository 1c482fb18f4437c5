import { Refusal, type RefusalCode, type RefusalFacts } from '#core/refusal.ts';

/** Carries a refusal out of a handler, to become its response. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.detail);
    this.refusal = refusal;
  }
}

export function refuse(code: RefusalCode, detail: string, facts?: RefusalFacts): never {
  throw new Refused(new Refusal(code, detail, facts));
}

export function unlessRefused<T>(outcome: T | Refusal): T {
  if (outcome instanceof Refusal) throw new Refused(outcome);
  return outcome;
}

export function notFound(kind: string, id: string): Refusal {
  return new Refusal('NOT_FOUND', `There is no ${kind} ${JSON.stringify(id)}.`);
}

export function found<T>(row: T | undefined, kind: string, id: string): T {
  return unlessRefused(row ?? notFound(kind, id));
}
