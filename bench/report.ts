import { formatNumber } from '#core/text/counted.ts';
import { SECOND } from '#core/time.ts';

export interface Finding {
  name: string;
  measured: number;
  unit: string;
  /** Measured in the same run. With one, the target bounds `measured / baseline`. */
  baseline?: number;
  target?: { atMost: number } | { atLeast: number };
}

export type Report = (finding: Finding) => void;

export const SHARE = Number(process.env.BENCH_SHARE ?? 1);

export function percentile(samples: readonly number[], share: number): number {
  return (
    samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? NaN
  );
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

type Sample = (round: number) => Promise<number>;

/** The medians of two measures that take turns. The first quarter of the rounds only warms up. */
export async function alternate(rounds: number, measure: Sample, against: Sample) {
  const [measured, baseline]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    measured.push(await measure(round));
    baseline.push(await against(round));
  }
  return { measured: median(measured.slice(rounds / 4)), baseline: median(baseline.slice(rounds / 4)) };
}

/** The median milliseconds of `runs` calls, one after another. */
export async function timeMedian(runs: number, work: (run: number) => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    samples.push(performance.now() - start);
  }
  return median(samples);
}

/** How often a second `work` ends, when `clients` share `total` calls of it. */
export async function perSecond(
  total: number,
  clients: number,
  work: () => Promise<unknown>,
): Promise<number> {
  let left = total;
  const client = async () => {
    while (left-- > 0) await work();
  };
  return (total * SECOND) / (await timeMedian(1, () => Promise.all(Array.from({ length: clients }, client))));
}

const round = (value: number) => formatNumber(Number(value.toPrecision(3)));

export const TABLE_HEAD = '| | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|';

/** A row of the Markdown table that the docs quote. */
export function tableRow({ name, measured, unit, baseline, target }: Finding): string {
  const figure = baseline === undefined ? measured : measured / baseline;
  const against = baseline === undefined ? ['', ''] : [`${round(baseline)} ${unit}`, `${round(figure)}x`];
  let verdict = '';
  if (target) {
    const [sign, bound, met] =
      'atMost' in target
        ? ['≤', target.atMost, figure <= target.atMost]
        : ['≥', target.atLeast, figure >= target.atLeast];
    verdict = `${sign} ${bound}${baseline === undefined ? ` ${unit}` : 'x'}: ${met ? 'met' : '**missed**'}`;
  }
  return `| ${[name, `${round(measured)} ${unit}`, ...against, verdict].join(' | ')} |`;
}
