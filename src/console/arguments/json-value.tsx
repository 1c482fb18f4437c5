import type { Json } from '#core/json/value.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import { ROOM } from './paging.tsx';
import { isContainer } from './scalar.tsx';
import { ValueTree } from './value-tree.tsx';

export function JsonValue({ value }: { value: Json }) {
  const tree = <ValueTree place={presentationOf(null)} value={value} room={ROOM} />;
  return isContainer(value) ? <div className="@container min-w-40">{tree}</div> : tree;
}
