import type { Policy } from './policy.ts';
import { counted } from './text/counted.ts';

export type StatedTerms = Pick<
  Policy,
  'required_approvals' | 'approver_role' | 'sla_minutes' | 'escalate_to_role' | 'on_timeout'
>;

export const MINUTES_PER = { minute: 1, hour: 60, day: 1440 };
export type SlaUnit = keyof typeof MINUTES_PER;

/** In the largest unit that keeps it whole. */
export function splitSla(minutes: number): [amount: number, unit: SlaUnit] {
  const unit = (['day', 'hour'] as const).find((name) => minutes % MINUTES_PER[name] === 0) ?? 'minute';
  return [minutes / MINUTES_PER[unit], unit];
}

/** `2 approvals by manager or higher within 4 hours, escalating to admin` */
export function describeTerms(terms: StatedTerms): string {
  const { required_approvals, approver_role, sla_minutes, escalate_to_role, on_timeout } = terms;
  const [amount, unit] = splitSla(sla_minutes);
  return [
    counted(required_approvals, 'approval'),
    approver_role === 'owner' ? ' by an owner' : ` by ${approver_role} or higher`,
    ` within ${counted(amount, unit)}`,
    escalate_to_role ? `, escalating to ${escalate_to_role}` : '',
    on_timeout === 'cancel_run' ? ', or the run is cancelled' : '',
  ].join('');
}
