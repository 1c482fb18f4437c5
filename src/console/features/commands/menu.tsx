import { Command } from 'cmdk';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { useNavigate } from 'react-router';
import { COMMANDS, offeredCommand, type CommandName } from '#console/data/commands.ts';
import { withQuery } from '#console/data/http.ts';
import { setPreferences } from '#console/data/preferences.ts';
import type { Place } from '#console/ui/place.ts';
import { Keys } from './keys.tsx';

const ITEM = 'flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-hover';
const GROUP =
  '**:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-ink-faint';

/** Whole words only: a loose match could put "Approve" under Enter for someone who typed something else. */
function matchesWords(label: string, typed: string): number {
  const words = label.toLowerCase().split(' ');
  const wanted = typed.toLowerCase().split(' ');
  return Number(wanted.every((start) => words.some((word) => word.startsWith(start))));
}

export function CommandMenu({ places, onDismiss }: { places: Place[]; onDismiss: () => void }) {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  // As they were on opening, so that a command cannot reach a card that came later.
  const [commands] = useState(() =>
    (Object.keys(COMMANDS) as CommandName[]).flatMap((name) => {
      const run = name !== 'menu' && name !== 'back' && offeredCommand(name);
      return run ? { ...COMMANDS[name], run } : [];
    }),
  );
  const choose = (run: () => unknown) => () => {
    // Closing hands the focus back, so it comes first.
    flushSync(onDismiss);
    run();
  };

  return (
    <Command
      label="Command menu"
      filter={matchesWords}
      vimBindings={false}
      loop
      className="flex min-h-0 flex-col"
    >
      <Command.Input
        data-autofocus
        autoFocus
        value={typed}
        onValueChange={setTyped}
        placeholder="Type a command or search"
        className="h-12 shrink-0 border-b px-4 text-base outline-none max-md:text-lg"
      />
      <Command.List className={`max-h-96 overflow-y-auto p-1.5 ${GROUP}`}>
        <Command.Group heading="Do">
          {commands.map(({ label, keys: [binding], run }) => (
            <Command.Item key={label} value={label} className={ITEM} onSelect={choose(run)}>
              <span className="flex-1">{label}</span>
              {binding && <Keys binding={binding} />}
            </Command.Item>
          ))}
        </Command.Group>
        <Command.Group heading="Go to">
          {places.map(({ to, label, section, icon: Icon }) => (
            <Command.Item
              key={section + label}
              value={`${label} ${section}`}
              className={ITEM}
              onSelect={choose(() => navigate(to))}
            >
              <Icon className="text-ink-faint" />
              {label}
            </Command.Item>
          ))}
        </Command.Group>
        <Command.Group heading="Appearance">
          {(['light', 'dark', 'system'] as const).map((theme) => (
            <Command.Item key={theme} className={ITEM} onSelect={choose(() => setPreferences({ theme }))}>
              {`Use the ${theme} theme`}
            </Command.Item>
          ))}
        </Command.Group>
        {typed.trim() && (
          <Command.Item
            forceMount
            value="-"
            className={ITEM}
            onSelect={choose(() => navigate(withQuery('/', { view: 'all', q: typed.trim() })))}
          >
            <span className="truncate">Search the inbox for “{typed.trim()}”</span>
          </Command.Item>
        )}
      </Command.List>
    </Command>
  );
}
