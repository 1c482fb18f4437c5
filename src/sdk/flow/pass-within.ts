import { hash } from 'node:crypto';
import { canonicalJson } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';
import { SECOND } from '#core/time.ts';
import type { Gate, ProposedCall, Submission } from './gate.ts';
import { NotRun } from './not-run.ts';
import type { Permit } from './permit.ts';
import type { Turn } from './turn.ts';

/**
 * For a caller that gives up after a while, perhaps without a word. Past `seconds` the call is answered as
 * pending and stays in the inbox. It runs only if the caller comes back with the same call.
 */
export async function passWithin(
  gate: Gate,
  seconds: number,
  call: Pick<ProposedCall, 'tool' | 'args'>,
  { signal, session, onPause }: Pick<Submission, 'signal' | 'session' | 'onPause'>,
): Promise<Permit> {
  // The same for a repeat, and for no other call.
  const proposed = { ...call, id: hash('sha256', canonicalJson([call.tool, call.args])).slice(0, 32) };
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), seconds * SECOND);
  const either = signal ? AbortSignal.any([signal, overdue.signal]) : overdue.signal;
  let turn: Turn | undefined;
  try {
    turn = await gate.submit([proposed], { session, attach: true, signal: either });
    await turn.wait({ signal: either, onPause, keepOnAbort: true });
  } catch (error) {
    if (error !== overdue.signal.reason) throw error;
    const where = turn
      ? `A reviewer can decide it at ${turn.pause.approvals[0]?.url} .`
      : 'It has not reached the inbox yet, which takes one pause of a session at a time.';
    throw new NotRun(
      'pending',
      `${where} Make the same call again, with the same arguments, to keep waiting.`,
    );
  } finally {
    clearTimeout(timer);
  }
  return turn.take(proposed, { signal });
}

/** What to tell a model whose call did not get through. */
export function explain(error: unknown): string {
  return error instanceof NotRun ? error.message : `This call did not run. ${messageOf(error)}`;
}
