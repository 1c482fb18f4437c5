import { useLayoutEffect, useRef } from 'react';

interface Props {
  label: string;
  ticked: number;
  total: number;
  className: string;
  onTick: () => void;
  onUntick: () => void;
}

/** The checkbox at the head of a list. Once any row is ticked, it unticks them. */
export function TickAll({ label, ticked, total, className, onTick, onUntick }: Props) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.indeterminate = ticked > 0 && ticked < total;
  });
  return (
    <input
      ref={box}
      type="checkbox"
      aria-label={label}
      className={className}
      checked={ticked > 0}
      disabled={total + ticked === 0}
      onChange={ticked > 0 ? onUntick : onTick}
    />
  );
}
