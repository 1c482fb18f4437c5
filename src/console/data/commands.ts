import { useLayoutEffect, useRef } from 'react';
import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import { usePreferences } from './preferences.ts';

interface Command {
  label: string;
  /** In the notation of tinykeys. The first is the one that is shown. */
  keys: string[];
  /** It goes on while its key is held. Nothing that decides does. */
  repeats?: true;
}

export const COMMANDS = {
  next: { label: 'Next request', keys: ['J', 'ArrowDown'], repeats: true },
  previous: { label: 'Previous request', keys: ['K', 'ArrowUp'], repeats: true },
  approve: { label: 'Approve', keys: ['A'] },
  approveForSession: { label: 'Approve for the session', keys: ['Shift+A'] },
  edit: { label: 'Edit', keys: ['E'] },
  reject: { label: 'Decline', keys: ['D'] },
  respond: { label: 'Respond', keys: ['R'] },
  cancelRun: { label: 'Cancel the run', keys: [] },
  submit: { label: 'Send what you typed', keys: ['$mod+Enter'] },
  undo: { label: 'Undo', keys: ['U'] },
  select: { label: 'Select', keys: ['X'] },
  extendDown: { label: 'Extend the selection down', keys: ['Shift+J', 'Shift+ArrowDown'], repeats: true },
  extendUp: { label: 'Extend the selection up', keys: ['Shift+K', 'Shift+ArrowUp'], repeats: true },
  selectAll: { label: 'Select all that match', keys: ['Shift+X'] },
  group: { label: 'Group by tool, or ungroup', keys: ['G'] },
  create: { label: 'New policy', keys: ['N'] },
  search: { label: 'Search', keys: ['[Shift]+/'] },
  back: { label: 'Back out', keys: ['Escape'] },
  menu: { label: 'Command menu', keys: ['$mod+K'] },
  help: { label: 'Keyboard shortcuts', keys: ['[Shift]+?'] },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

/** What can be done right now. Of two with one name, the later to appear wins. */
const offered: { name: CommandName; run: () => void }[] = [];

export function offeredCommand(name: CommandName): (() => void) | undefined {
  return offered.findLast((command) => command.name === name)?.run;
}

/** Offers a command to the keyboard and the command menu, for as long as `run` is a function. */
export function useCommand(name: CommandName, run: (() => unknown) | false | undefined): void {
  const latest = useRef(run);
  useLayoutEffect(() => void (latest.current = run));
  const isOffered = Boolean(run);
  useLayoutEffect(() => {
    if (!isOffered) return;
    const command = { name, run: () => latest.current && latest.current() };
    offered.push(command);
    return () => void offered.splice(offered.indexOf(command), 1);
  }, [name, isOffered]);
}

const BINDINGS = Object.entries<Command>(COMMANDS).flatMap(([name, { keys, repeats }]) =>
  keys.flatMap((key) =>
    parseKeybinding(key).map((press) => ({
      name: name as CommandName,
      press,
      repeats,
      withModifier: key.startsWith('$mod'),
      isCharacter: /(^|\+).$/.test(key),
    })),
  ),
);

const TAKES_TYPING = 'input:not([type=checkbox]), textarea, select, [data-edit-panel], [data-takes-typing]';

export function runShortcut(event: KeyboardEvent): void {
  // Autofill sends a `keydown` without a key.
  if (!event.key) return;
  // A held Enter would go on to press the button of the dialog that it opened.
  if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement)
    event.preventDefault();
  const binding = BINDINGS.find(({ press }) => matchKeybindingPress(event, press));
  if (!binding || event.defaultPrevented || event.isComposing) return;
  if (document.querySelector('dialog[open], :popover-open')) return;
  if (!binding.withModifier) {
    if (binding.name !== 'back' && (event.target as Element).closest(TAKES_TYPING)) return;
    if (binding.isCharacter && !usePreferences.getState().singleKeys) return;
  }
  const run = offeredCommand(binding.name);
  if (!run) return;
  event.preventDefault();
  if (binding.repeats || !event.repeat) run();
}
