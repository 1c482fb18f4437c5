import { useEffect, useState } from 'react';
import { useLocation, useMatch, useNavigate, useNavigationType } from 'react-router';
import { approvalPath } from '#console/data/approvals.ts';
import { useOwnDecisions } from '#console/data/own-decisions.ts';
import { useStableCallback } from '#console/ui/use-stable-callback.ts';
import { useSelection } from './bulk/selection.ts';
import { advance, settle, type Cursor } from './cursor.ts';
import { indexOf, type Rows } from './rows.ts';

/** Browsers refuse more than about ten history writes a second, and a held `j` is faster than that. */
const URL_DELAY_MS = 150;

interface Options {
  rows: Rows | undefined;
  search: string;
  /** There is room for a card beside the list, so the first opens by itself. */
  opensFirst: boolean;
}

export function useCursor({ rows, search, opensFirst }: Options) {
  const { key } = useLocation();
  const linkedId = useMatch('/approvals/:id')?.params.id;
  const isOwnWrite = useNavigationType() === 'REPLACE' && linkedId !== undefined;
  const arriving = (moves: number): Cursor =>
    linkedId ? { id: linkedId, moves: moves + 1 } : { wanted: opensFirst ? 0 : undefined, moves: 0 };

  const [stored, setCursor] = useState(() => arriving(0));
  const [seenKey, setSeenKey] = useState(key);
  if (key !== seenKey) setSeenKey(key);
  const navigated = key === seenKey || isOwnWrite ? stored : arriving(stored.moves);

  const bulks = useSelection(({ finished }) => finished);
  const [seenBulks, setSeenBulks] = useState(bulks);
  if (bulks !== seenBulks) setSeenBulks(bulks);
  const wentWithBulk = bulks !== seenBulks && opensFirst && rows && indexOf(rows, stored.id) === undefined;

  const moved = wentWithBulk ? { ...navigated, wanted: rows.offset && stored.index } : navigated;
  const cursor = rows ? settle(moved, rows) : moved;
  if (cursor !== stored) setCursor(cursor);

  const navigate = useNavigate();
  const unwritten = cursor.moves > 0 && cursor.id !== linkedId ? cursor.id : undefined;
  useEffect(() => {
    if (!unwritten) return;
    const timer = setTimeout(
      () => void navigate(approvalPath(unwritten) + search, { replace: true }),
      URL_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [unwritten, search, navigate]);

  useEffect(
    () =>
      useOwnDecisions.subscribe(({ takenBack }, before) => {
        if (takenBack && takenBack !== before.takenBack)
          setCursor(({ moves }) => ({ ...takenBack, moves: moves + 1 }));
      }),
    [],
  );

  const onDecided = useStableCallback((id: string) => {
    if (rows) setCursor((current) => advance(current, rows, id));
  });

  return { cursor, setCursor, onDecided };
}
