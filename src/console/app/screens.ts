import {
  Bot,
  ChartColumn,
  KeyRound,
  ScrollText,
  Settings,
  ShieldCheck,
  Ticket,
  Users,
  Webhook,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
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

const InvitationPage = lazy(
  async () => (await import('#console/features/sign-in/invitation-page.tsx')).InvitationPage,
);

/** Every screen but the queue, in the sidebar's order. */
export const SCREENS: Screen[] = [
  {
    path: '/runs',
    component: lazy(async () => (await import('#console/features/runs/runs-page.tsx')).RunsPage),
    nav: { label: 'Runs', icon: Workflow, section: 'Governance' },
  },
  {
    path: '/runs/:id',
    component: lazy(async () => (await import('#console/features/runs/run-page.tsx')).RunPage),
  },
  {
    path: '/policies',
    component: lazy(async () => (await import('#console/features/policies/policies-page.tsx')).PoliciesPage),
    nav: { label: 'Policies', icon: ShieldCheck, section: 'Governance' },
  },
  {
    path: '/policies/:id',
    component: lazy(async () => (await import('#console/features/policies/policy-page.tsx')).PolicyPage),
  },
  {
    path: '/agents',
    component: lazy(async () => (await import('#console/features/agents/gates-page.tsx')).GatesPage),
    nav: { label: 'Agents and tools', icon: Bot, section: 'Governance' },
  },
  {
    path: '/agents/configs',
    component: lazy(async () => (await import('#console/features/agents/configs-page.tsx')).ConfigsPage),
  },
  {
    path: '/grants',
    component: lazy(async () => (await import('#console/features/grants/grants-page.tsx')).GrantsPage),
    nav: { label: 'Grants', icon: Ticket, section: 'Governance' },
  },
  {
    path: '/audit',
    component: lazy(async () => (await import('#console/features/audit/audit-page.tsx')).AuditPage),
    nav: { label: 'Audit', icon: ScrollText, section: 'Governance' },
  },
  {
    path: '/insights',
    component: lazy(async () => (await import('#console/features/insights/insights-page.tsx')).InsightsPage),
    nav: { label: 'Insights', icon: ChartColumn, section: 'Governance' },
  },
  {
    path: '/members',
    component: lazy(async () => (await import('#console/features/members/members-page.tsx')).MembersPage),
    nav: { label: 'Members', icon: Users, section: 'Workspace' },
    role: 'admin',
    host: 'server',
  },
  {
    path: '/keys',
    component: lazy(async () => (await import('#console/features/keys/keys-page.tsx')).KeysPage),
    nav: { label: 'API keys', icon: KeyRound, section: 'Workspace' },
    role: 'admin',
    host: 'server',
  },
  {
    path: '/webhooks',
    component: lazy(async () => (await import('#console/features/webhooks/webhooks-page.tsx')).WebhooksPage),
    nav: { label: 'Webhooks', icon: Webhook, section: 'Workspace' },
    role: 'admin',
    host: 'server',
  },
  {
    path: '/webhooks/:id',
    component: lazy(async () => (await import('#console/features/webhooks/webhook-page.tsx')).WebhookPage),
    role: 'admin',
    host: 'server',
  },
  {
    path: '/settings',
    component: lazy(
      async () => (await import('#console/features/preferences/settings-page.tsx')).SettingsPage,
    ),
    nav: { label: 'Settings', icon: Settings, section: 'Workspace' },
  },
  {
    path: '/sign-in',
    component: lazy(async () => (await import('#console/features/sign-in/sign-in-page.tsx')).SignInPage),
    public: true,
  },
  { path: '/invitation', component: InvitationPage, public: true },
  { path: '/set-up', component: InvitationPage, public: true },
];

export function isOnHost({ host }: Screen, me: Me | undefined): boolean {
  return !host || host === me?.host;
}

export function mayOpen(screen: Screen, me: Me | undefined): boolean {
  return isOnHost(screen, me) && (!screen.role || (me !== undefined && atLeast(me.role, screen.role)));
}
