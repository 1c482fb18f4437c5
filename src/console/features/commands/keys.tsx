import { Kbd, MOD_KEY } from '#console/ui/kbd.tsx';

const NAMES: Record<string, string> = { $mod: MOD_KEY, ArrowDown: '↓', ArrowUp: '↑', Escape: 'Esc' };

export function Keys({ binding }: { binding: string }) {
  const keys = binding.split('+').filter((key) => key !== '[Shift]');
  return (
    <span className="flex gap-1">
      {keys.map((key) => (
        <Kbd key={key}>{NAMES[key] ?? key}</Kbd>
      ))}
    </span>
  );
}
