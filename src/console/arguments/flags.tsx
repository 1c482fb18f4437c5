import { EyeOff, Lock } from 'lucide-react';
import type { Presentation } from '#core/schema/presentation.ts';
import { oneLine } from '#core/text/invisible.ts';
import { Badge } from '#console/ui/badge.tsx';

const letters = (text: string) =>
  text
    .slice(0, 200)
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** What goes beside a field's label. A title may say anything, so a name that differs from it is shown too. */
export function Flags({ parent, name }: { parent: Presentation; name: string }) {
  return (
    <>
      {letters(parent.labelOf(name)) !== letters(name) && (
        <span className="font-mono text-[11px] font-normal text-ink-faint">{oneLine(name, 200)}</span>
      )}
      {parent.member(name).readonly && !parent.readonly && (
        <span title="Read-only" className="relative self-center text-ink-faint">
          <Lock className="size-3!" />
          <span className="sr-only">read-only</span>
        </span>
      )}
      {!parent.declares(name) && (
        <Badge tone="warn" title="The tool’s schema does not declare this. It is sent all the same.">
          undeclared
        </Badge>
      )}
    </>
  );
}

export function HiddenCount({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <p className="flex items-center gap-1.5 border-t pt-2 text-xs text-ink-faint">
      <EyeOff className="size-3.5!" />
      {count} hidden, passed through unchanged
    </p>
  );
}
