import { clsx } from 'clsx';
import { revealInvisible } from '#core/text/invisible.ts';

/** The name of a tool, an agent or a run. Agents choose these, so nothing in one stays invisible. */
export function Name({ children, className }: { children: string; className?: string }) {
  return (
    <bdi dir="ltr" className={clsx('font-mono text-[0.92em] wrap-anywhere', className)}>
      {revealInvisible(children)}
    </bdi>
  );
}
