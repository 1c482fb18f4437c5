import { isObject, type Json } from '#core/json/value.ts';
import { LiteralText } from './literal-text.tsx';
import { TextBlock } from './text-block.tsx';

/** Text that could be taken for another kind of value, or whose ends could not be seen. */
const NEEDS_QUOTES = /^$|^[\s"[{]|\s$|^(true|false|null|-?\d+(\.\d+)?(e[+-]?\d+)?)$/i;

export function isContainer(value: Json): boolean {
  return Array.isArray(value) || isObject(value);
}

export function isBlockText(value: Json): value is string {
  return typeof value === 'string' && (value.length > 160 || value.includes('\n'));
}

/** Any value that has no members. */
export function Scalar({ value, pointer, room }: { value: Json; pointer?: string; room?: number }) {
  if (isBlockText(value)) return <TextBlock text={value} pointer={pointer} room={room} />;
  if (typeof value !== 'string') {
    return (
      <span data-arg-path={pointer} className="font-mono wrap-anywhere text-accent">
        {JSON.stringify(value)}
      </span>
    );
  }
  const quote = NEEDS_QUOTES.test(value) && <span className="text-ink-faint select-none">"</span>;
  return (
    <span data-arg-path={pointer} className="font-mono whitespace-break-spaces wrap-anywhere">
      {quote}
      <LiteralText text={value} />
      {quote}
    </span>
  );
}
