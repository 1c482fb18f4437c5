import { create } from 'zustand';
import { parseJson } from '#core/json/parse.ts';
import type { ArgumentError } from '#core/schema/verdict.ts';
import type { EditDraft } from '#console/arguments/editor/draft.ts';
import { resetOnRestart } from './restart.ts';

const KEY = 'countersign-drafts';

/** What a reviewer has begun on one request and the backend has not accepted yet. */
export interface Draft {
  panel?: 'edit' | 'reject' | 'respond';
  feedback?: string;
  edit?: EditDraft;
  failure?: { message: string; errors: ArgumentError[] };
}

export const useDrafts = resetOnRestart(create(() => ({}) as Record<string, Draft | undefined>));

export function changeDraft(id: string, change: Draft): void {
  useDrafts.setState((drafts) => ({ [id]: { ...drafts[id], ...change } }));
}

/** Removes the draft, and gives it back for an undo. */
export function takeDraft(id: string): Draft | undefined {
  const { [id]: draft, ...others } = useDrafts.getState();
  if (draft) useDrafts.setState(others, true);
  return draft;
}

let author: string | undefined;

/** Drafts outlast a reload and the end of a session, but never pass to the next person who signs in. */
export function keepOnlyDraftsOf(personId: string): void {
  if (author !== undefined && author !== personId) useDrafts.setState({}, true);
  author = personId;
}

/** Carries drafts over a reload. */
export function keepDraftsInTab(): void {
  try {
    const kept = parseJson(sessionStorage.getItem(KEY) ?? '{}') as {
      author?: string;
      drafts?: Record<string, Draft>;
    };
    author = kept.author;
    useDrafts.setState(kept.drafts ?? {});
  } catch {
    // Blocked storage has nothing to give.
  }
  const store = () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ author, drafts: useDrafts.getState() }));
      return true;
    } catch {
      return Object.keys(useDrafts.getState()).length === 0;
    }
  };
  addEventListener('pagehide', store);
  addEventListener('beforeunload', (event) => store() || event.preventDefault());
}
