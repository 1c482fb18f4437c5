import { Check, CircleSlash, CircleX, Pause, Play, type LucideIcon } from 'lucide-react';
import type { RunStatus } from '#core/run.ts';
import { Badge, type Tone } from '#console/ui/badge.tsx';

export const RUN_LOOKS: Record<RunStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  waiting_approval: { label: 'Waiting', tone: 'accent', icon: Pause },
  running: { label: 'Running', tone: 'neutral', icon: Play },
  completed: { label: 'Completed', tone: 'ok', icon: Check },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleSlash },
};

export function RunBadge({ status }: { status: RunStatus }) {
  const { label, tone, icon: Icon } = RUN_LOOKS[status];
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
