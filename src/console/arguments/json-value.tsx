import type { Json } from '#core/json/value.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import { ROOM } from './paging.tsx';
import { ValueTree } from './value-tree.tsx';

export function JsonValue({ value }: { value: Json }) {
  return <ValueTree place={presentationOf(null)} value={value} room={ROOM} />;
}
