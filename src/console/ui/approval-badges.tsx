import { Ban, Check, CircleSlash, Clock, MessageSquare, TimerOff } from 'lucide-react';
import type { ApprovalStatus } from '#core/approval.ts';
import type { Risk } from '#core/risk.ts';
import { Badge, IconBadge, type Look, type Tone } from './badge.tsx';

export const RISK_LOOKS: Record<Risk, { label: string; tone: Tone }> = {
  low: { label: 'Low', tone: 'neutral' },
  medium: { label: 'Medium', tone: 'neutral' },
  high: { label: 'High', tone: 'warn' },
  critical: { label: 'Critical', tone: 'danger' },
};

export const STATUS_LOOKS: Record<ApprovalStatus, Look> = {
  pending: { label: 'Pending', tone: 'accent', icon: Clock },
  approved: { label: 'Approved', tone: 'ok', icon: Check },
  rejected: { label: 'Declined', tone: 'danger', icon: Ban },
  responded: { label: 'Responded', tone: 'accent', icon: MessageSquare },
  expired: { label: 'Expired', tone: 'warn', icon: TimerOff },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleSlash },
};

export function RiskBadge({ risk }: { risk: Risk }) {
  const { label, tone } = RISK_LOOKS[risk];
  return (
    <Badge tone={tone}>
      {label}
      <span className="sr-only"> risk</span>
    </Badge>
  );
}

export function StatusBadge({ status }: { status: ApprovalStatus }) {
  return <IconBadge {...STATUS_LOOKS[status]} />;
}
