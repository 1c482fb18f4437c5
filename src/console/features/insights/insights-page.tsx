import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import { useState } from 'react';
import type { Insights } from '#api/insights/shape.ts';
import { sum } from '#core/sum.ts';
import { formatNumber } from '#core/text/counted.ts';
import { HOUR, MINUTE, SECOND, shortDuration } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';
import { get } from '#console/data/http.ts';
import { noEvent } from '#console/data/live-on.ts';
import { lazy } from '#console/ui/lazy.tsx';
import { Page, Section } from '#console/ui/page.tsx';
import { Segments } from '#console/ui/segments.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';
import { bandsOf, percent } from './figures.ts';
import { Habits } from './habits.tsx';
import { OutcomeTable } from './outcomes.tsx';
import { Histogram, Legend, Panel } from './panel.tsx';
import type { TimeChartProps } from './time-chart.tsx';

// The figures show while the chart library loads.
const TimeChart = lazy(async () => (await import('./time-chart.tsx')).TimeChart, { quiet: true });

const DEFAULT_DAYS = '14';
const PERIODS = [
  { value: '1', label: 'Today' },
  ...['7', DEFAULT_DAYS, '30', '90'].map((value) => ({ value, label: `${value} days` })),
];
const SUBJECTS = [
  { value: 'Tool', label: 'By tool' },
  { value: 'Agent', label: 'By agent' },
] as const;

const ACCENT = 'var(--color-accent-fill)';

export function InsightsPage() {
  const [chosen, choose] = useUrlState('days');
  const days = chosen.days || DEFAULT_DAYS;
  TimeChart.preload();
  const query = useQuery({
    queryKey: ['insights', days],
    queryFn: () => get<Insights>('/v1/insights', { days }),
    placeholderData: keepPreviousData,
    // Charts that moved with every decision could not be read.
    refetchInterval: 15 * SECOND,
    meta: { liveOn: noEvent },
  });
  const periods = (
    <Segments label="Period" value={days} options={PERIODS} onChange={(next) => choose({ days: next })} />
  );

  return (
    <Page title="Insights" actions={periods}>
      <Loaded query={query}>
        {(insights) =>
          insights.queue.depth + insights.by_tool.length === 0 ? (
            <EmptyState icon={ChartColumn} title="No requests in this period">
              Once calls pause, this shows how the queue moves and what reviewers decide.
            </EmptyState>
          ) : (
            <>
              <Headlines {...insights} />
              <Habits {...insights} />
              <Charts insights={insights} />
              {insights.by_tool.length > 0 && <OutcomeRates {...insights} />}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Headlines({ queue, series, decided, expired, mean_wait_ms }: Insights) {
  const oldest = useClock((now) => (queue.oldest_at ? shortDuration(now - Date.parse(queue.oldest_at)) : ''));
  const headlines = [
    ['Waiting now', formatNumber(queue.depth), oldest ? `the oldest for ${oldest}` : 'the queue is empty'],
    ['Decided', formatNumber(decided), `${formatNumber(sum(series.map(({ opened }) => opened)))} came in`],
    ['Time to decision', mean_wait_ms === null ? '–' : shortDuration(mean_wait_ms), 'on average'],
    ['SLA kept', percent(decided, decided + expired), `${formatNumber(expired)} expired`],
  ];
  return (
    <dl className="grid grid-cols-2 gap-3 md:grid-cols-4">
      {headlines.map(([label, figure, note]) => (
        <div key={label} className="rounded-lg border px-4 py-3">
          <dt className="text-ink-soft">{label}</dt>
          <dd className="text-[1.625rem] leading-9 font-semibold tracking-tight">{figure}</dd>
          <dd className="text-xs text-ink-faint">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

function Charts({ insights }: { insights: Insights }) {
  const longest = Math.max(...insights.series.map((step) => step.mean_wait_ms ?? 0));
  const overTime = (chart: Omit<TimeChartProps, 'insights'>) => (
    <Panel title={chart.title} aside={chart.series.length > 1 && <Legend series={chart.series} />}>
      <TimeChart {...chart} insights={insights} />
    </Panel>
  );
  return (
    <div className="grid gap-3 md:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
      {overTime({
        title: 'Queue depth',
        shape: 'area',
        series: [{ key: 'depth', label: 'Waiting', color: ACCENT }],
      })}
      <Panel title="Age of what waits now">
        <Histogram bands={bandsOf(insights.queue.ages)} />
      </Panel>
      {overTime({
        title: 'Average time to decision',
        shape: 'bars',
        series: [{ key: 'mean_wait_ms', label: 'Average', color: ACCENT }],
        format: shortDuration,
        unit: [HOUR, MINUTE].find((unit) => longest >= 4 * unit) ?? SECOND,
      })}
      <Panel title="Decisions by time taken">
        <Histogram bands={bandsOf(insights.waits)} />
      </Panel>
      <div className="col-span-full">
        {overTime({
          title: 'SLA kept',
          shape: 'bars',
          series: [
            { key: 'decided', label: 'Decided in time', color: ACCENT },
            { key: 'expired', label: 'Expired', color: 'var(--color-warn)' },
          ],
        })}
      </div>
    </div>
  );
}

function OutcomeRates({ by_tool, by_agent }: Insights) {
  const [subject, setSubject] = useState<'Tool' | 'Agent'>('Tool');
  return (
    <Section
      title="Outcomes"
      aside={<Segments label="Group" value={subject} options={SUBJECTS} onChange={setSubject} />}
    >
      <OutcomeTable subject={subject} rows={subject === 'Tool' ? by_tool : by_agent} />
    </Section>
  );
}
