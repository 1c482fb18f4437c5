import { Settings, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Me } from '#api/tenants/routes.ts';
import { atLeast, type Rank } from '#core/roles.ts';
import { lazy } from '#console/ui/lazy.tsx';

export interface Screen {
  /** A route's pattern. */
  path: string;
  component: ComponentType & { preload?: () => void };
  /** Its entry in the sidebar and the command menu, if it has one. */
  nav?: { label: string; icon: LucideIcon; section: 'Queue' | 'Governance' | 'Workspace' };
  /** The lowest role that may open it. */
  role?: Rank;
  host?: Me['host'];
  /** It stands outside the shell, and opens without signing in. */
  public?: true;
}

/** Every screen but the queue, in the sidebar's order. */
export const SCREENS: Screen[] = [
  {
    path: '/settings',
    component: lazy(
      async () => (await import('#console/features/preferences/settings-page.tsx')).SettingsPage,
    ),
    nav: { label: 'Settings', icon: Settings, section: 'Workspace' },
  },
];

export function isOnHost({ host }: Screen, me: Me | undefined): boolean {
  return !host || host === me?.host;
}

export function mayOpen(screen: Screen, me: Me | undefined): boolean {
  return isOnHost(screen, me) && (!screen.role || (me !== undefined && atLeast(me.role, screen.role)));
}
