import type { Call } from '#core/run.ts';

export type NotRunReason = 'rejected' | 'responded' | 'expired' | 'denied' | 'pending' | 'unusable_arguments';

const OPENINGS: Record<NotRunReason, string> = {
  rejected: 'A reviewer declined this call, so it did not run. Do not repeat it unchanged.',
  responded: 'This call did not run. A reviewer answered it instead.',
  expired: 'This call did not run.',
  denied: 'This call did not run.',
  pending: 'This call has not run: approval is still pending.',
  unusable_arguments: 'This call did not run, because the tool cannot be given its arguments exactly.',
};
const LABELS: Partial<Record<NotRunReason, string>> = { rejected: 'Reason: ', responded: 'Guidance: ' };

/** The tool was skipped and the agent may go on. The message is written for the model. */
export class NotRun extends Error {
  override readonly name = 'NotRun';
  readonly reason: NotRunReason;
  readonly feedback: string | undefined;

  constructor(reason: NotRunReason, feedback?: Call['feedback']) {
    super(feedback ? `${OPENINGS[reason]} ${LABELS[reason] ?? ''}${feedback}` : OPENINGS[reason]);
    this.reason = reason;
    this.feedback = feedback;
  }
}
