import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { Insights } from '#api/insights/shape.ts';
import { formatNumber } from '#core/text/counted.ts';
import { DAY, HOUR } from '#core/time.ts';

type Step = Insights['series'][number];

export interface TimeChartProps {
  title: string;
  insights: Insights;
  /** Several are stacked. */
  series: { key: Exclude<keyof Step, 'at'>; label: string; color: string }[];
  shape: 'area' | 'bars';
  format?: (value: number) => string;
  /** The axis has its ticks at multiples of this. */
  unit?: number;
}

const TICK = { fill: 'var(--color-ink-faint)', fontSize: 11 };
const AXIS = { tick: TICK, tickLine: false, axisLine: false };
const DATE = { month: 'short', day: 'numeric' } as const;
const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

function timeFormat(options: Intl.DateTimeFormatOptions): (iso: string) => string {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (iso) => format.format(new Date(iso));
}

/** The arrow keys move along it, and a screen reader gets its figures as a table. */
export function TimeChart({
  title,
  insights,
  series,
  shape,
  format = formatNumber,
  unit = 1,
}: TimeChartProps) {
  const { step_ms, series: steps } = insights;
  // Whole days are counted in UTC, and would be misdated in a zone behind it.
  const stepLabel = timeFormat(step_ms === DAY ? { ...DATE, timeZone: 'UTC' } : { ...DATE, ...TIME });
  const tickLabel = step_ms === DAY ? stepLabel : timeFormat(step_ms === HOUR ? TIME : DATE);
  const ticks = [...Map.groupBy(steps, ({ at }) => tickLabel(at)).values()].flatMap(
    ([first]) => first?.at ?? [],
  );
  const shown = (value: number | null) => (value === null ? 'None' : format(value));

  return (
    <>
      <ComposedChart
        responsive
        title={title}
        data={steps}
        margin={{ top: 8, right: 16 }}
        className="h-44 w-full"
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...AXIS} dataKey="at" ticks={ticks} tickFormatter={tickLabel} minTickGap={24} />
        <YAxis
          {...AXIS}
          width="auto"
          allowDecimals={false}
          tickFormatter={(value: number) => format(value * unit)}
        />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          content={({ label }) => {
            const step = steps.find(({ at }) => at === label);
            return (
              <div
                role="status"
                className="rounded-md border bg-raised px-2.5 py-1.5 text-xs shadow-float empty:hidden"
              >
                {step && <p className="text-ink-faint">{stepLabel(step.at)}</p>}
                {step &&
                  series.map(({ key, label: name }) => <p key={key}>{`${name}: ${shown(step[key])}`}</p>)}
              </div>
            );
          }}
        />
        {series.map(({ key, label, color }) => {
          const dataKey = (step: Step) => step[key] && step[key] / unit;
          const common = { dataKey, name: label, fill: color, isAnimationActive: false };
          return shape === 'area' ? (
            <Area key={key} {...common} stroke={color} strokeWidth={2} fillOpacity={0.12} />
          ) : (
            <Bar key={key} {...common} stackId="all" maxBarSize={24} />
          );
        })}
      </ComposedChart>
      <div className="sr-only">
        <table aria-label={title}>
          <thead>
            <tr>
              <th scope="col">From</th>
              {series.map(({ key, label }) => (
                <th key={key} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {steps.map((step) => (
              <tr key={step.at}>
                <th scope="row">{stepLabel(step.at)}</th>
                {series.map(({ key }) => (
                  <td key={key}>{shown(step[key])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
