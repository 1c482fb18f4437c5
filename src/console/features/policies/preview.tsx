import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MoveRight } from 'lucide-react';
import type { PolicyPreview } from '#api/policies/preview.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { Name } from '#console/ui/name.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Table } from '#console/ui/table.tsx';
import { useDebounced } from '#console/ui/use-debounced.ts';
import type { PolicyFields } from './draft.ts';

type Replay = PolicyPreview['replay'];

/** What `policy` would match and pause, in place of the stored one that it `replaces`. */
export function usePreview(policy: PolicyFields, replaces: string | undefined) {
  // The name changes nothing, and may not have been typed yet.
  const typed = policy.tool_pattern ? JSON.stringify({ policy: { ...policy, name: 'Draft' }, replaces }) : '';
  const asked = useDebounced(typed);
  const query = useQuery({
    queryKey: ['policy-preview', asked],
    queryFn: () => request<PolicyPreview>('POST', '/v1/policies/preview', JSON.parse(asked)),
    enabled: asked !== '',
    placeholderData: keepPreviousData,
    meta: { liveOn: eventsAbout('policy', 'tool', 'agent', 'member') },
  });
  return {
    preview: asked ? query.data : undefined,
    error: query.error,
    isStale: asked !== typed || query.isPlaceholderData,
  };
}

export function describeReplay({ more, fewer, matched, days }: Replay): string {
  const period = `in the last ${days} days`;
  const paused = counted(more, 'more call');
  if (more > 0 && fewer > 0)
    return `Would have paused ${paused} ${period}, and let ${counted(fewer, 'other')} run without approval.`;
  if (more > 0) return `Would have paused ${paused} ${period}.`;
  if (fewer > 0) return `Would have let ${counted(fewer, 'more call')} run without approval ${period}.`;
  if (matched === 0) return `Would have made no difference ${period}.`;
  return `Would have set the terms of ${counted(matched, 'call')} ${period}, and paused no more than now.`;
}

export function Preview({ tools, tool_count, warnings, replay }: PolicyPreview) {
  return (
    <>
      <div aria-live="polite" className="flex flex-col gap-2 empty:hidden">
        {warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
      </div>
      {tool_count > 0 && (
        <Section title={`Matches ${counted(tool_count, 'tool')}`}>
          <ul aria-label="Matching tools" className="flex flex-wrap gap-1.5">
            {tools.map((tool) => (
              <li key={tool} className="rounded border bg-surface px-1.5 py-0.5">
                <Name>{tool}</Name>
              </li>
            ))}
            {tool_count > tools.length && (
              <li className="py-0.5 text-ink-faint">and {tool_count - tools.length} more</li>
            )}
          </ul>
        </Section>
      )}
      <Section title="Replay">
        <p aria-live="polite" className={replay.fewer > 0 ? 'text-base text-warn' : 'text-base'}>
          {describeReplay(replay)}
        </p>
        {replay.rows.length > 0 && <ReplayRows rows={replay.rows} />}
        <p className="text-xs text-ink-faint">
          {counted(replay.calls, 'recent call')} put through the gate as it is, and as it would be.
        </p>
      </Section>
    </>
  );
}

/** Stays in view on a phone, where the preview is below the form. */
export function Gist({ tool_count, warnings, replay }: PolicyPreview) {
  return (
    <p aria-hidden className="sticky bottom-2 rounded-lg border bg-raised px-3 py-2 shadow-float md:hidden">
      {warnings.length > 0 ? (
        <span className="text-warn">{warnings[0]}</span>
      ) : (
        `Matches ${counted(tool_count, 'tool')}. ${describeReplay(replay)}`
      )}
    </p>
  );
}

function ReplayRows({ rows }: Pick<Replay, 'rows'>) {
  return (
    <Table label="Replayed calls">
      <thead>
        <tr>
          <th scope="col">Tool and agent</th>
          <th scope="col" className="text-right">
            Calls
          </th>
          <th scope="col" className="text-right">
            Paused
          </th>
        </tr>
      </thead>
      <tbody className="bg-surface">
        {rows.map(({ tool, agent_id, calls, paused_before, paused_after }) => (
          <tr key={`${agent_id}\n${tool}`}>
            <td>
              <Name className="block">{tool}</Name>
              <Name className="text-ink-faint">{agent_id}</Name>
            </td>
            <td className="text-right">{formatNumber(calls)}</td>
            <td className="text-right whitespace-nowrap">
              {paused_before !== paused_after && (
                <span className="text-ink-faint">
                  {formatNumber(paused_before)}
                  <MoveRight role="img" aria-label="becomes" className="mx-1 inline size-3" />
                </span>
              )}
              {formatNumber(paused_after)}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
