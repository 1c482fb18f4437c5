import type { Listed } from '#api/approvals/list.ts';
import type { sendDecision } from './send-decision.tsx';

export type SendDecision = typeof sendDecision;

export interface CardProps {
  id: string;
  /** The copy that a live list has of it. */
  listed?: Listed;
  /** Takes the focus on opening, so that a screen reader reads it and the keyboard scrolls it. */
  takesFocus?: boolean;
  /** Offers no actions, because a selection has the keys. */
  readOnly?: boolean;
  /** The reviewer is done with it. */
  onDecided?: (id: string) => void;
  /** Another way to the backend than HTTP, such as a chat's WebSocket. */
  send?: SendDecision;
}
