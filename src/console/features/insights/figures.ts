import type { Insights } from '#api/insights/shape.ts';
import { shortDuration } from '#core/time.ts';

/** Never 100% for less than all, nor 0% for more than none. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return '–';
  const rounded = Math.round((100 * part) / whole);
  return `${part > 0 && part < whole ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function bandsOf(bands: Insights['waits']): { label: string; count: number }[] {
  const short = (ms: number | null | undefined) => shortDuration(ms ?? 0);
  return bands.map(({ under_ms, count }, at) => {
    const from = bands[at - 1]?.under_ms;
    if (!from) return { label: `Under ${short(under_ms)}`, count };
    return { label: under_ms ? `${short(from)} to ${short(under_ms)}` : `Over ${short(from)}`, count };
  });
}
