import { CheckCheck, Pencil } from 'lucide-react';
import { Link } from 'react-router';
import type { Insights } from '#api/insights/shape.ts';
import { formatNumber } from '#core/text/counted.ts';
import { withQuery } from '#console/data/http.ts';
import { Name } from '#console/ui/name.tsx';
import { Section } from '#console/ui/page.tsx';
import { TEXT_LINK } from '#console/ui/rows.tsx';

/** Where reviewers do the same thing every time, which a rule or a better agent could do for them. */
export function Habits({ always_approved, always_edited }: Insights) {
  if (always_approved.length + always_edited.length === 0) return null;
  const toTool = (tool: string) => (
    <Link to={withQuery('/agents', { tool })} className={TEXT_LINK}>
      <Name>{tool}</Name>
    </Link>
  );
  return (
    <Section title="Worth a look">
      <ul className="divide-y rounded-lg border *:flex *:gap-2.5 *:px-3 *:py-2.5">
        {always_approved.map(({ tool, approved }) => (
          <li key={tool}>
            <CheckCheck className="mt-px text-ok" />
            <p>
              {toTool(tool)} was approved untouched all {formatNumber(approved)} times.{' '}
              <span className="text-ink-faint">It may not need a gate, or nobody may be reading it.</span>
            </p>
          </li>
        ))}
        {always_edited.map(({ tool, path, edits, approved }) => (
          <li key={`${tool}\n${path}`}>
            <Pencil className="mt-px text-accent" />
            <p>
              <Name>{path.slice(1)}</Name> of {toTool(tool)} was edited in {formatNumber(edits)} of{' '}
              {formatNumber(approved)} approvals.{' '}
              <span className="text-ink-faint">The agent may need better instructions for it.</span>
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
