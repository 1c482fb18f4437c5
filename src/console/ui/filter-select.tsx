import { clsx } from 'clsx';
import { revealInvisible } from '#core/text/invisible.ts';
import { Select } from './field.tsx';

interface Props {
  label: string;
  /** What no choice is called. */
  any: string;
  value: string;
  options: readonly (string | { id: string; name: string })[];
  onChange: (value: string) => void;
  className?: string;
}

/** A value that a link brought is shown even where it is not among the options. */
export function FilterSelect({ label, any, value, options, onChange, className }: Props) {
  const names = new Map(
    options.map((option) => (typeof option === 'string' ? [option, option] : [option.id, option.name])),
  );
  if (value && !names.has(value)) names.set(value, value);
  return (
    <Select
      aria-label={label}
      value={value}
      className={clsx('max-w-52', className)}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{any}</option>
      {[...names].map(([id, name]) => (
        <option key={id} value={id}>
          {revealInvisible(name)}
        </option>
      ))}
    </Select>
  );
}
