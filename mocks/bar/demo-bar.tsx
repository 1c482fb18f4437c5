import { TriangleAlert } from 'lucide-react';
import { useStore } from 'zustand';
import { Badge } from '#console/ui/badge.tsx';
import { backendStatus } from '../page/backend.ts';
import { ClockMenu } from './clock-menu.tsx';
import { PersonaMenu } from './persona-menu.tsx';
import { ResetMenu } from './reset-menu.tsx';

export function DemoBar() {
  const status = useStore(backendStatus);
  const inMemory = status?.persistent === false;
  return (
    <section aria-label="Demo" className="shrink-0 border-b text-xs">
      <div className="flex h-9 items-center gap-1 pr-1.5 pl-3 lg:pl-4">
        <Badge tone="accent">Demo data</Badge>
        <p className="min-w-0 flex-1 truncate pl-1.5 text-ink-faint max-md:invisible">
          Made-up agents and people. Nothing leaves this browser.
        </p>
        <PersonaMenu />
        <ClockMenu offsetMs={status?.clockOffsetMs ?? 0} />
        <ResetMenu />
      </div>
      {inMemory && (
        <p role="status" className="flex items-center gap-2 bg-warn-soft px-3 py-1.5 text-warn lg:px-4">
          <TriangleAlert />
          {isSecureContext ? 'This browser blocks storage' : 'Plain HTTP has no storage'}, so the demo runs in
          this tab’s memory. A reload starts it afresh.
        </p>
      )}
    </section>
  );
}
