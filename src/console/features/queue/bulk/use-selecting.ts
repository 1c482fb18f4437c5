import { useEffect, useRef } from 'react';
import type { Listed, Selected } from '#api/approvals/list.ts';
import { messageOf } from '#core/text/message-of.ts';
import { useCommand } from '#console/data/commands.ts';
import { get } from '#console/data/http.ts';
import { showToast } from '#console/ui/toasts.tsx';
import { useStableCallback } from '#console/ui/use-stable-callback.ts';
import type { Address } from '../address.ts';
import { step, type Cursor } from '../cursor.ts';
import { indexOf, type Rows } from '../rows.ts';
import { choose, chosenFrom, clearSelection, unchoose, useSelection } from './selection.ts';

/** How far a range's ends may have moved since they were on screen. */
const DRIFT = 200;

interface Options {
  address: Address;
  rows: Rows | undefined;
  cursor: Cursor;
  setCursor: (cursor: Cursor) => void;
}

/** The ways to select rows of the list: one, a range, or all that match. */
export function useSelecting({ address, rows, cursor, setCursor }: Options) {
  const anchor = useRef<{ id: string; index: number }>(undefined);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
      clearSelection();
    };
  }, []);

  /** Rows that are loaded count as they are shown, even if the backend has a later revision. */
  async function chooseUnloaded(
    window: { offset?: number; limit?: number },
    pick = (all: Selected[]) => all,
  ) {
    const shown = new Map(rows?.items.map((row) => [row.id, chosenFrom(row)]));
    try {
      const { items } = await get<{ items: Selected[] }>('/v1/approvals/selection', {
        ...address.filter,
        sort: address.sort,
        ...window,
      });
      if (isShown.current) choose(pick(items).map((item) => shown.get(item.id) ?? item));
    } catch (error) {
      showToast({ kind: 'failed', text: `Nothing was selected. ${messageOf(error)}` });
    }
  }

  function chooseRange(loaded: Rows, from: { id: string; index: number }, to: { id: string; index: number }) {
    const between = <T extends { id: string }>(all: T[]) => {
      const ends = [from, to].map(({ id }) => all.findIndex((item) => item.id === id));
      if (ends.includes(-1)) throw new Error('An end of the range has left the list.');
      return all.slice(Math.min(...ends), Math.max(...ends) + 1);
    };
    if (indexOf(loaded, from.id) !== undefined) return choose(between(loaded.items).map(chosenFrom));
    const offset = Math.max(0, Math.min(from.index, to.index) - DRIFT);
    void chooseUnloaded({ offset, limit: Math.abs(to.index - from.index) + 2 * DRIFT }, between);
  }

  const toggle = useStableCallback((row: Listed, range: boolean) => {
    const index = rows && indexOf(rows, row.id);
    if (!rows || index === undefined) return;
    const { chosen } = useSelection.getState();
    const opened =
      cursor.id !== undefined && cursor.index !== undefined
        ? { id: cursor.id, index: cursor.index }
        : undefined;
    const from = anchor.current && chosen.has(anchor.current.id) ? anchor.current : opened;
    anchor.current = { id: row.id, index };
    if (range && from) chooseRange(rows, from, anchor.current);
    else if (chosen.has(row.id)) unchoose([row.id]);
    else choose([chosenFrom(row)]);
  });

  const selectable = address.isHistory ? undefined : rows;
  const open = selectable?.items.find(({ id }) => id === cursor.id);
  const extend = (by: 1 | -1) =>
    selectable &&
    (() => {
      const moved = step(cursor, selectable, by);
      const next = selectable.items.find(({ id }) => id === moved.id);
      const { chosen } = useSelection.getState();
      // Going back over the selection shrinks it.
      if (open && next && next !== open && chosen.has(open.id) && chosen.has(next.id)) unchoose([open.id]);
      else choose([open, next].flatMap((row) => (row ? chosenFrom(row) : [])));
      setCursor(moved);
    });
  const selectAll =
    selectable &&
    (() =>
      selectable.items.length === selectable.total
        ? choose(selectable.items.map(chosenFrom))
        : void chooseUnloaded({}));

  useCommand('select', open && (() => toggle(open, false)));
  useCommand('extendDown', extend(1));
  useCommand('extendUp', extend(-1));
  useCommand('selectAll', selectAll);
  return { toggle, selectAll };
}
