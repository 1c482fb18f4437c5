import { ArrowUp } from 'lucide-react';
import { useDeferredValue, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { Listed } from '#api/approvals/list.ts';
import { Button } from '#console/ui/button.tsx';
import type { Cursor } from './cursor.ts';
import { indexOf, ROW_HEIGHT, rowAt, type Rows } from './rows.ts';

const OVERSCAN = 5;
/** The least that the bars above the list take of the window. */
const BARS_HEIGHT = 120;
/** Firefox draws nothing taller than about 17 million pixels. */
const MAX_ROWS = 250_000;

interface Props {
  rows: Rows;
  cursor: Cursor;
  onScrolled: (firstVisible: number) => void;
  children: (approval: Listed, isTabStop: boolean) => ReactNode;
}

/** Rows have one height, so which are on screen is arithmetic, at the same cost for any length. */
export function RowList({ rows, cursor, onScrolled, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [arrivedAbove, setArrivedAbove] = useState(0);
  function noteScroll() {
    const top = Math.max(0, scroller.current?.scrollTop ?? 0);
    setFirst(Math.floor(top / ROW_HEIGHT));
    onScrolled(Math.floor(top / ROW_HEIGHT));
    if (top === 0) setArrivedAbove(0);
  }

  const drawn = useRef({ rows, cursor: { moves: 0 } as Cursor });
  const keepPlace = useEffectEvent(() => {
    const before = drawn.current;
    const box = scroller.current;
    if (!box) return;
    drawn.current = { rows, cursor };

    // When the reviewer's own decision takes a row away, the next one moves up into its place.
    const isLive = cursor.moves === before.cursor.moves && rows !== before.rows;
    const shift = isLive ? shiftOf(before.rows, rows, before.cursor.index, first) : 0;
    if (shift !== 0) box.scrollTop += shift * ROW_HEIGHT;
    if (shift > 0) setArrivedAbove((count) => count + shift);

    const target = cursor.wanted ?? cursor.index;
    const hasMoved = cursor.moves !== before.cursor.moves || cursor.id !== before.cursor.id;
    const wasFound = before.cursor.index === undefined;
    if (target !== undefined && (hasMoved || wasFound)) reveal(box, target);
    noteScroll();
  });
  useLayoutEffect(() => keepPlace(), [rows, cursor]);

  const overscan = useDeferredValue(OVERSCAN, 1);
  const count = Math.min(rows.total, MAX_ROWS);
  const from = Math.max(0, first - OVERSCAN);
  const until = Math.min(count, first + rowsOnScreen() + overscan);
  const isCursorDrawn = cursor.index !== undefined && cursor.index >= from && cursor.index < until;
  const tabStop = isCursorDrawn ? cursor.index : first;
  return (
    <>
      <div
        ref={scroller}
        data-row-list
        className="min-h-0 flex-1 overflow-y-auto contain-strict [overflow-anchor:none]"
        onScroll={noteScroll}
      >
        <ul aria-label="Requests" style={{ height: count * ROW_HEIGHT, paddingTop: from * ROW_HEIGHT }}>
          {Array.from({ length: Math.max(0, until - from) }, (_, at) => {
            const index = from + at;
            const approval = rowAt(rows, index);
            return (
              <li
                key={approval?.id ?? index}
                aria-posinset={index + 1}
                aria-setsize={rows.total}
                className="contain-strict"
                style={{ height: ROW_HEIGHT }}
              >
                {approval ? (
                  children(approval, index === tabStop)
                ) : (
                  <div className="mx-4 h-3 w-2/5 translate-y-4 rounded bg-hover" />
                )}
              </li>
            );
          })}
        </ul>
        {rows.total > count && (
          <p className="p-4 text-center text-ink-faint">Search or filter to reach the rest.</p>
        )}
      </div>
      {arrivedAbove > 0 && (
        <Button
          variant="primary"
          size="sm"
          className="absolute top-2 left-1/2 -translate-x-1/2 rounded-full! px-2.5! shadow-float"
          onClick={() => scroller.current?.scrollTo({ top: 0 })}
        >
          <ArrowUp />
          {arrivedAbove} new
        </Button>
      )}
    </>
  );
}

function rowsOnScreen(): number {
  return Math.max(1, Math.ceil((innerHeight - BARS_HEIGHT) / ROW_HEIGHT));
}

/** How far the rows on screen have been pushed by others that came or went above them. */
function shiftOf(before: Rows, after: Rows, openIndex: number | undefined, first: number): number {
  const onScreen = Array.from({ length: rowsOnScreen() }, (_, at) => first + at);
  for (const index of openIndex !== undefined && onScreen.includes(openIndex)
    ? [openIndex, ...onScreen]
    : onScreen) {
    const now = indexOf(after, rowAt(before, index)?.id);
    if (now !== undefined) return now - index;
  }
  return 0;
}

/** Two more rows stay in view below it, which is where a toast appears. */
function reveal(box: HTMLElement, index: number): void {
  const top = index * ROW_HEIGHT;
  const least = top + 3 * ROW_HEIGHT - box.clientHeight;
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, least));
}
