import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { eventsAbout } from '#console/data/live-on.ts';
import { Page } from '#console/ui/page.tsx';
import { Segments } from '#console/ui/segments.tsx';

const VIEWS = [
  { value: '/agents', label: 'Gates' },
  { value: '/agents/configs', label: 'Configs' },
] as const;

export const changesGates = eventsAbout('tool', 'agent', 'policy');

export function AgentsFrame({
  path,
  children,
}: {
  path: (typeof VIEWS)[number]['value'];
  children: ReactNode;
}) {
  const navigate = useNavigate();
  const views = <Segments label="View" value={path} options={VIEWS} onChange={(to) => navigate(to)} />;
  return (
    <Page title="Agents and tools" actions={views}>
      {children}
    </Page>
  );
}
