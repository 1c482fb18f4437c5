import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent } from 'react';
import { useCommand } from '#console/data/commands.ts';
import { Input } from '#console/ui/field.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';

const TYPING_PAUSE_MS = 120;

export function SearchBox({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useCommand('search', () => {
    input.current?.focus();
    input.current?.select();
  });

  const [typed, setTyped] = useState<string>();
  function commit() {
    if (typed !== undefined && typed !== value) onChange(typed);
    setTyped(undefined);
  }
  const commitLater = useEffectEvent(commit);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(commitLater, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  function onKeyDown(event: KeyboardEvent) {
    if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (event.key === 'Escape') setTyped('');
    else commit();
    input.current?.blur();
  }

  const text = typed ?? value;
  return (
    <div role="search" className="relative flex min-w-0 flex-1 items-center text-ink-faint">
      <Search className="pointer-events-none absolute left-2" />
      <Input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search"
        maxLength={500}
        spellCheck={false}
        className="w-full pl-7.5"
        value={text}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={onKeyDown}
      />
      {!text && (
        <span className="pointer-events-none absolute right-2 flex">
          <KeyHint keys="/" />
        </span>
      )}
    </div>
  );
}
