import { clsx } from 'clsx';
import { MoveRight } from 'lucide-react';
import { useState } from 'react';
import type { ConfigReport } from '#api/agents/config-report.ts';
import type { GateChange } from '#core/config/effects.ts';
import type { Finding } from '#core/config/finding.ts';
import { describeTerms } from '#core/describe-terms.ts';
import { counted } from '#core/text/counted.ts';
import { TONES } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Name } from '#console/ui/name.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { GateBadge } from './gate-answer.tsx';

const AT_FIRST = 20;
const MORE = 200;

const HEADINGS = {
  opens: 'Gates that open: these calls would run unseen',
  closes: 'Gates that close',
  changes: 'Gates that change',
};

interface FindingsProps {
  kind: 'error' | 'warning';
  findings: Finding[];
  onPick: (finding: Finding) => void;
}

export function Findings({ kind, findings, onPick }: FindingsProps) {
  if (findings.length === 0) return null;
  return (
    <Section title={counted(findings.length, kind)}>
      {findings.map((finding, at) => (
        <button
          key={at}
          type="button"
          className={clsx(
            'rounded-md px-3 py-2 text-left wrap-anywhere',
            TONES[kind === 'error' ? 'danger' : 'warn'],
          )}
          onClick={() => onPick(finding)}
        >
          <span className="font-semibold underline underline-offset-2">Line {finding.line}</span>{' '}
          {finding.message}
        </button>
      ))}
    </Section>
  );
}

export function Effects({ report: { changes, gates } }: { report: ConfigReport }) {
  if (changes.length === 0) return <Notice tone="ok">Everything in this config is in force.</Notice>;
  const groups = Map.groupBy(
    changes,
    ({ kind, change }) => `${change === 'created' ? 'New' : 'Changed'} ${kind}`,
  );
  return (
    <>
      {gates.length === 0 && <Notice>No gate opens, closes or changes.</Notice>}
      {[...Map.groupBy(gates, (gate) => gate.change)].map(([change, own]) => (
        <Gates key={change} title={HEADINGS[change]} gates={own} />
      ))}
      <Section title="What is saved">
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1">
          {[...groups].map(([label, own]) => (
            <div key={label} className="contents">
              <dt className="text-ink-faint">{label}</dt>
              <dd>
                {own.slice(0, AT_FIRST).map(({ name }, at) => (
                  <span key={name}>
                    {at > 0 && ', '}
                    <Name>{name}</Name>
                  </span>
                ))}
                {own.length > AT_FIRST && ` and ${own.length - AT_FIRST} more`}
              </dd>
            </div>
          ))}
        </dl>
      </Section>
    </>
  );
}

function Gates({ title, gates }: { title: string; gates: GateChange[] }) {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <Section title={title}>
      <ul aria-label={title} className="divide-y rounded-lg border bg-surface">
        {gates.slice(0, limit).map(({ agent_id, tool, before, after }) => (
          <li key={`${agent_id}\n${tool}`} className="flex flex-wrap items-center gap-1.5 px-3 py-2">
            <span className="mr-auto">
              <Name>{tool}</Name>{' '}
              <span className="text-ink-faint">
                for {agent_id ? <Name>{agent_id}</Name> : 'other agents'}
              </span>
            </span>
            <span className="flex items-center gap-1.5">
              <GateBadge source={before.source} />
              <MoveRight role="img" aria-label="becomes" className="size-3 text-ink-faint" />
              <GateBadge source={after.source} />
            </span>
            {after.terms && (
              <span className="basis-full text-xs text-ink-faint">
                {describeTerms(after.terms)}, {after.terms.risk} risk.
                {before.terms &&
                  JSON.stringify(before.terms) !== JSON.stringify(after.terms) &&
                  ` Now ${describeTerms(before.terms)}, ${before.terms.risk} risk.`}
              </span>
            )}
          </li>
        ))}
      </ul>
      {gates.length > limit && (
        <Button onClick={() => setLimit(limit + MORE)}>Show more of the other {gates.length - limit}</Button>
      )}
    </Section>
  );
}
