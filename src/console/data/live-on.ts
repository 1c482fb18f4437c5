import type { LoggedEvent } from '#core/event.ts';

/** Picks the events after which a query is fetched again. */
export type LiveOn = (event: LoggedEvent) => boolean;

export const noEvent: LiveOn = () => false;

/** The events whose action begins with one of these words. */
export function eventsAbout(...subjects: string[]): LiveOn {
  return ({ action }) => subjects.some((subject) => action.startsWith(`${subject}.`));
}
