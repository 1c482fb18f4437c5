import { Bookmark, History, Inbox } from 'lucide-react';
import { useMe } from '#console/data/me.ts';
import { usePreferences } from '#console/data/preferences.ts';
import type { Place } from '#console/ui/place.ts';
import { mayOpen, type Screen } from './screens.ts';

export function usePlaces(screens: Screen[]): Place[] {
  const me = useMe();
  const savedViews = usePreferences((preferences) => preferences.savedViews);
  return [
    { to: '/', label: 'Inbox', icon: Inbox, section: 'Queue' },
    { to: '/history', label: 'History', icon: History, section: 'Queue' },
    ...savedViews.map(({ name, search }) => ({
      to: `/${search}`,
      label: name,
      icon: Bookmark,
      section: 'Saved views',
    })),
    ...screens.flatMap((screen) =>
      screen.nav && mayOpen(screen, me)
        ? { to: screen.path, preload: screen.component.preload, ...screen.nav }
        : [],
    ),
  ];
}
