import { useState, useTransition } from 'react';
import type { Json } from '#core/json/value.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { isBlockText, isContainer } from './scalar.tsx';
import { ShowMore } from './show-more.tsx';
import { roomForText } from './text-block.tsx';

/** About how many values are drawn before the reader asks for more. */
export const ROOM = 300;
const FIRST_PAGE = { item: 10, field: 30 };
const LARGEST_STEP = 5000;

/** What is left of `room` after drawing `value`. Stops counting once that is negative. */
function roomAfter(value: Json, room: number): number {
  if (isBlockText(value)) return room - roomForText(value);
  if (!isContainer(value)) return room - 1;
  for (const item of Array.isArray(value) ? value : Object.values(value as object)) {
    if (room < 0) break;
    room = roomAfter(item, room);
  }
  return room - 1;
}

/**
 * Shows all members when they fit in `room`, and otherwise a first page, among which the room is shared. So
 * one huge value never pushes its small neighbours out of sight.
 */
export function usePage<Member extends [string | number, Json]>(
  members: Member[],
  room: number,
  noun: 'item' | 'field',
) {
  const [asked, setAsked] = useState(0);
  const [busy, startTransition] = useTransition();
  const fits =
    members.length <= room &&
    roomAfter(
      members.map(([, value]) => value),
      room,
    ) >= 0;
  const firstPage = fits ? members.length : Math.min(Math.floor(room), FIRST_PAGE[noun]);
  const shown = members.slice(0, Math.max(firstPage, asked));
  const large = shown.filter(([, value]) => isContainer(value) || isBlockText(value)).length;
  const left = members.length - shown.length;
  const step = Math.min(left, Math.max(shown.length * 10, ROOM), LARGEST_STEP);
  return {
    shown,
    roomOfEach: fits ? room : Math.max(room / Math.max(large, 1), asked ? 12 : 0),
    more: left > 0 && (
      <ShowMore aria-busy={busy} onClick={() => startTransition(() => setAsked(shown.length + step))}>
        Show {step < left && `${formatNumber(step)} of `}
        {counted(left, `more ${noun}`)}
      </ShowMore>
    ),
  };
}
