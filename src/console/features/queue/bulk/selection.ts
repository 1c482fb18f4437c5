import { create } from 'zustand';
import type { Listed, Selected } from '#api/approvals/list.ts';
import { resetOnRestart } from '#console/data/restart.ts';

/** A request as it was when it was chosen. An edit since then makes approving it fail. */
export interface Chosen extends Selected {
  display_name?: string;
  /** It stands out from its group. */
  isOdd?: boolean;
}

interface Selection {
  chosen: ReadonlyMap<string, Chosen>;
  /** Why a bulk decision failed, by id. */
  failures: ReadonlyMap<string, string>;
  /** How many bulk decisions have come to an end. */
  finished: number;
}

export const useSelection = resetOnRestart(
  create<Selection>(() => ({ chosen: new Map(), failures: new Map(), finished: 0 })),
);

export function chosenFrom({ id, revision, risk, display_name }: Listed): Chosen {
  return { id, revision, risk, display_name };
}

export function choose(requests: Chosen[]): void {
  const chosen = new Map(useSelection.getState().chosen);
  for (const request of requests) chosen.set(request.id, request);
  useSelection.setState({ chosen });
}

export function unchoose(ids: string[]): void {
  const chosen = new Map(useSelection.getState().chosen);
  for (const id of ids) chosen.delete(id);
  useSelection.setState(chosen.size > 0 ? { chosen } : { chosen, failures: new Map() });
}

export function clearSelection(): void {
  useSelection.setState({ chosen: new Map(), failures: new Map() });
}
