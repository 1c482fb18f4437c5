import type { Path } from '#core/json/pointer.ts';
import type { Json } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import { escapeInvisible, oneLine } from '#core/text/invisible.ts';

// A default can be large, and one place can stand for thousands of cells.
const defaults = new WeakMap<Presentation, string>();

export function notSent(place: Presentation): string {
  const fallback = place.keyword('default');
  if (fallback === undefined) return 'not sent';
  if (!defaults.has(place)) defaults.set(place, oneLine(JSON.stringify(fallback), 120));
  return `not sent (tool default: ${defaults.get(place)})`;
}

/** Items count from 1. */
export function labelOf(parent: Presentation, step: string | number): string {
  if (typeof step === 'number') return `#${step + 1}`;
  const label = parent.labelOf(step);
  return label.trim() === label && label ? oneLine(label, 200) : `"${oneLine(label, 200)}"`;
}

export function trailOf(root: Presentation, path: Path): string {
  return path.map((step, at) => labelOf(root.at(path.slice(0, at)), step)).join(' › ');
}

export function readableJson(value: Json): string {
  return escapeInvisible(JSON.stringify(value, null, 2));
}

export function helpText(help: string): string {
  return oneLine(help.slice(0, 2000).replace(/\s+/g, ' ').trim(), 1000);
}
