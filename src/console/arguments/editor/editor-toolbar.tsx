import { Braces, RotateCcw } from 'lucide-react';
import { Button } from '#console/ui/button.tsx';
import { KeyHint, MOD_KEY } from '#console/ui/kbd.tsx';
import { startDraft, toggleJson, type EditDraft } from './draft.ts';

interface Props {
  title: string;
  draft: EditDraft;
  touched: boolean;
  change: (draft: EditDraft) => void;
}

export function EditorToolbar({ title, draft, touched, change }: Props) {
  const fresh = startDraft(draft.base);
  return (
    <div className="mx-4 flex shrink-0 items-center gap-1 border-b pt-2 pb-1 text-xs text-ink-faint md:mx-6">
      <span className="mr-auto font-medium">{title}</span>
      {touched && (
        <Button variant="ghost" size="sm" onClick={() => change(draft.json ? toggleJson(fresh) : fresh)}>
          <RotateCcw className="size-3.5!" />
          Discard changes
        </Button>
      )}
      <Button
        variant="ghost"
        size="sm"
        aria-pressed={draft.json !== undefined}
        disabled={draft.json?.problem !== undefined}
        className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onClick={() => change(toggleJson(draft))}
      >
        <Braces className="size-3.5!" />
        JSON
        <KeyHint keys={`${MOD_KEY} J`} />
      </Button>
    </div>
  );
}
