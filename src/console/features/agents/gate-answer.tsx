import { Lock, Pause, Play, ShieldCheck, type LucideIcon } from 'lucide-react';
import type { GateSource } from '#core/gate.ts';
import { Badge, type Tone } from '#console/ui/badge.tsx';

const LAYERS: Record<GateSource | 'none', { label: string; tone: Tone; icon: LucideIcon }> = {
  mandatory: { label: 'Mandatory', tone: 'danger', icon: Lock },
  policy: { label: 'Policy', tone: 'warn', icon: ShieldCheck },
  tool_default: { label: 'Tool default', tone: 'accent', icon: Pause },
  instance: { label: 'Agent config', tone: 'accent', icon: Pause },
  none: { label: 'Runs', tone: 'ok', icon: Play },
};

/** The layer of the gate that pauses a call, or that it runs. */
export function GateBadge({ source, quiet }: { source: GateSource | null; quiet?: boolean }) {
  const { label, tone, icon: Icon } = LAYERS[source ?? 'none'];
  return (
    <Badge
      tone={quiet ? 'neutral' : tone}
      className={quiet ? 'bg-transparent font-normal text-ink-faint' : ''}
    >
      <Icon />
      {source && <span className="sr-only">Pauses: </span>}
      {label}
    </Badge>
  );
}
