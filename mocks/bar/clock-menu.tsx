import { FastForward } from 'lucide-react';
import { shortDuration } from '#core/time.ts';
import { MenuItem } from '#console/ui/popover.tsx';
import { BarMenu, postToDemo } from './bar-menu.tsx';

const STEPS = { '15 minutes': 15, '1 hour': 60, '4 hours': 240, '1 day': 1440 };

export function ClockMenu({ offsetMs }: { offsetMs: number }) {
  return (
    <BarMenu name="Clock" icon={FastForward} value={offsetMs > 0 ? `+${shortDuration(offsetMs)}` : undefined}>
      <p className="px-2 py-1.5 text-xs text-ink-faint">Move time on to see requests escalate and expire.</p>
      {Object.entries(STEPS).map(([label, advance_minutes]) => (
        <MenuItem key={label} onClick={() => void postToDemo('clock', { advance_minutes })}>
          Skip {label}
        </MenuItem>
      ))}
    </BarMenu>
  );
}
