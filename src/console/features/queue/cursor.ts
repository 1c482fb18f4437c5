import type { Listed } from '#api/approvals/list.ts';
import { indexOf, rowAt, type Rows } from './rows.ts';

/** Which request is open. It goes by id, so that no change to the list can move it. */
export interface Cursor {
  id?: string;
  /** Where its row was last seen. */
  index?: number;
  /** A row to open as soon as it is loaded. */
  wanted?: number;
  /** The reviewer went here, so the row is scrolled to and the card takes the focus. */
  moves: number;
}

function to(cursor: Cursor, rows: Rows, index: number): Cursor {
  const row = rowAt(rows, index);
  const moves = cursor.moves + 1;
  return row ? { id: row.id, index, moves } : { ...cursor, wanted: index, moves };
}

export function step(cursor: Cursor, rows: Rows, by: 1 | -1): Cursor {
  const from = cursor.wanted ?? cursor.index;
  // A row that has left gave its place to the next.
  const hasLeft =
    cursor.wanted === undefined &&
    from !== undefined &&
    indexOf(rows, cursor.id) === undefined &&
    rowAt(rows, from);
  const index = from === undefined ? 0 : hasLeft && by === 1 ? from : from + by;
  const within = Math.max(0, Math.min(index, rows.total - 1));
  return rows.total === 0 ? cursor : to(cursor, rows, within);
}

const isOpenToMe = (row: Listed) => row.allowed_actions.includes('approve');

/** On to the next request that the reviewer can decide, or else back to the nearest. With none, it stays. */
export function advance(cursor: Cursor, rows: Rows, decidedId: string): Cursor {
  const index = indexOf(rows, decidedId) ?? cursor.index;
  if (cursor.id !== decidedId || index === undefined) return cursor;
  const at = index - rows.offset;
  if (at < 0 || at > rows.items.length) return cursor;

  const isNext = (row: Listed) => row.id !== decidedId && isOpenToMe(row);
  const after = rows.items.slice(at).find(isNext);
  const hasMore = rows.offset + rows.items.length < rows.total;
  if (!after && hasMore && at >= rows.items.length - 1)
    return { ...cursor, wanted: index, moves: cursor.moves + 1 };
  const next = after ?? rows.items.slice(0, at).findLast(isNext);
  return next ? { id: next.id, index: indexOf(rows, next.id), moves: cursor.moves + 1 } : cursor;
}

/** Brings the cursor up to date with the rows. It is the same object when nothing has changed. */
export function settle(cursor: Cursor, rows: Rows): Cursor {
  if (cursor.wanted === undefined) {
    const index = indexOf(rows, cursor.id) ?? cursor.index;
    return index === cursor.index ? cursor : { ...cursor, index };
  }
  if (rows.total === 0) return { ...cursor, wanted: undefined };
  const index = Math.min(cursor.wanted, rows.total - 1);
  const row = rowAt(rows, index);
  if (!row) return cursor;
  const hasNext = row.id === cursor.id && index + 1 < rows.total;
  return hasNext ? { ...cursor, wanted: index + 1 } : { id: row.id, index, moves: cursor.moves };
}
