import { Check, CircleSlash, CircleX, Pause, Play } from 'lucide-react';
import type { RunStatus } from '#core/run.ts';
import { IconBadge, type Look } from '#console/ui/badge.tsx';

export const RUN_LOOKS: Record<RunStatus, Look> = {
  waiting_approval: { label: 'Waiting', tone: 'accent', icon: Pause },
  running: { label: 'Running', tone: 'neutral', icon: Play },
  completed: { label: 'Completed', tone: 'ok', icon: Check },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: CircleSlash },
};

export function RunBadge({ status }: { status: RunStatus }) {
  return <IconBadge {...RUN_LOOKS[status]} />;
}
