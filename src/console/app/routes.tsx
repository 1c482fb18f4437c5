import { useQuery } from '@tanstack/react-query';
import { Compass, Lock } from 'lucide-react';
import { Link, Route, Routes } from 'react-router';
import { meQuery } from '#console/data/me.ts';
import { ApprovalCard } from '#console/features/card/approval-card.tsx';
import { QueuePage } from '#console/features/queue/queue-page.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { Page } from '#console/ui/page.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { isOnHost, mayOpen, type Screen } from './screens.ts';
import { Shell } from './shell.tsx';

export function AppRoutes({ screens }: { screens: Screen[] }) {
  return (
    <Routes>
      {screens
        .filter((screen) => screen.public)
        .map(({ path, component: Component }) => (
          <Route key={path} path={path} element={<Component />} />
        ))}
      <Route element={<Shell screens={screens} />}>
        <Route element={<QueuePage Card={ApprovalCard} />}>
          <Route index element={null} />
          <Route path="/history" element={null} />
          <Route path="/approvals/:id" element={null} />
        </Route>
        {screens
          .filter((screen) => !screen.public)
          .map((screen) => (
            <Route key={screen.path} path={screen.path} element={<Guarded screen={screen} />} />
          ))}
        <Route path="*" element={<NoSuchPage />} />
      </Route>
    </Routes>
  );
}

function Guarded({ screen }: { screen: Screen }) {
  screen.component.preload?.();
  return (
    <Loaded query={useQuery(meQuery)}>
      {(me) => {
        if (mayOpen(screen, me)) return <screen.component />;
        if (!isOnHost(screen, me)) return <NoSuchPage />;
        return (
          <Page title={screen.nav?.label ?? 'Not allowed'}>
            <EmptyState icon={Lock} title="You cannot open this">
              It needs the {screen.role} role or higher; yours is {me.role}.
            </EmptyState>
          </Page>
        );
      }}
    </Loaded>
  );
}

function NoSuchPage() {
  const toInbox = (
    <Link to="/" className={buttonClass()}>
      Go to the inbox
    </Link>
  );
  return (
    <Page title="Not found">
      <EmptyState icon={Compass} title="There is no such page" action={toInbox} />
    </Page>
  );
}
