import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

const KEY = 'countersign-preferences';

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  /** How long a decision can be undone. */
  holdSeconds: number;
  singleKeys: boolean;
  desktopNotifications: boolean;
  /** `search` is the inbox's query string. */
  savedViews: { name: string; search: string }[];
  seenNotifications: string[];
}

/** Personal settings, kept in this browser. */
export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      holdSeconds: 5,
      singleKeys: true,
      desktopNotifications: false,
      savedViews: [],
      seenNotifications: [],
    }),
    { name: KEY, storage: createJSONStorage(() => localStorage) },
  ),
);

/** False when the browser would not store them. They then hold until the tab closes. */
export function setPreferences(change: Partial<Preferences>): boolean {
  try {
    usePreferences.setState(change);
    return usePreferences.persist !== undefined;
  } catch {
    return false;
  }
}

addEventListener('storage', ({ key }) => key === KEY && void usePreferences.persist.rehydrate());
