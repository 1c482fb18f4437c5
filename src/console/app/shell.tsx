import { useQuery } from '@tanstack/react-query';
import { Menu, WifiOff } from 'lucide-react';
import { useDeferredValue, useEffect, useState } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { useCommand } from '#console/data/commands.ts';
import { codeOf, withQuery } from '#console/data/http.ts';
import { followLive, useOffline } from '#console/data/live.ts';
import { meQuery } from '#console/data/me.ts';
import { useSummary } from '#console/data/summary.ts';
import { undo } from '#console/deciding/undo.tsx';
import { Bell } from '#console/features/notifications/bell.tsx';
import { IconButton } from '#console/ui/button.tsx';
import { CrashGuard } from '#console/ui/crash-guard.tsx';
import { Modal } from '#console/ui/dialog.tsx';
import { lazy } from '#console/ui/lazy.tsx';
import { Toasts } from '#console/ui/toasts.tsx';
import { START_UP_MS, useAfter } from '#console/ui/use-after.ts';
import { useMediaQuery } from '#console/ui/use-media-query.ts';
import { usePlaces } from './places.ts';
import type { Screen } from './screens.ts';
import { Brand, Sidebar } from './sidebar.tsx';

const CommandMenu = lazy(async () => (await import('#console/features/commands/menu.tsx')).CommandMenu);
const Shortcuts = lazy(async () => (await import('#console/features/commands/help.tsx')).Shortcuts, {
  quiet: true,
});

export function Shell({ screens }: { screens: Screen[] }) {
  const { data: me, error } = useQuery(meQuery);
  const { host, tenant_id } = me ?? {};
  useEffect(() => {
    if (!host || !tenant_id) return;
    const following = new AbortController();
    followLive({ host, tenant_id }, following.signal);
    return () => following.abort();
  }, [host, tenant_id]);

  const isCalm = useAfter(START_UP_MS);
  useEffect(() => {
    if (isCalm) CommandMenu.preload();
  }, [isCalm]);

  const [overlay, setOverlay] = useState<'navigation' | 'commands' | 'shortcuts'>();
  const close = () => setOverlay(undefined);
  useCommand('undo', () => undo());
  useCommand('menu', () => setOverlay('commands'));
  useCommand('help', () => setOverlay('shortcuts'));

  const places = usePlaces(screens);
  const hasSidebar = useMediaQuery('(min-width: 64rem)');
  // The screen itself is drawn first.
  const isFrameDue = useDeferredValue(true, false);
  if (codeOf(error) === 'UNAUTHENTICATED') return <ToSignIn />;

  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <TabTitle />
      {hasSidebar ? (
        <header className="flex w-52 shrink-0 flex-col">
          <div className="flex h-12 shrink-0 items-center justify-between pr-2 pl-4">
            <Brand />
            {isFrameDue && <Bell />}
          </div>
          {isFrameDue && <Sidebar places={places} onShortcuts={() => setOverlay('shortcuts')} />}
        </header>
      ) : (
        <header className="flex h-11 shrink-0 items-center gap-1 border-b px-1.5">
          <IconButton label="Menu" size="md" onClick={() => setOverlay('navigation')}>
            <Menu />
          </IconButton>
          <Brand />
          <Bell />
        </header>
      )}
      <main className="flex min-h-0 min-w-0 flex-1 flex-col bg-surface lg:border-l">
        <OfflineBar />
        <CurrentScreen />
      </main>
      <Toasts />
      {overlay === 'navigation' && (
        <Modal aria-label="Menu" onDismiss={close} className="max-w-xs pt-2">
          <Sidebar places={places} onNavigate={close} onShortcuts={() => setOverlay('shortcuts')} />
        </Modal>
      )}
      {overlay === 'commands' && (
        // Open while the menu loads, so that what is typed for it never reaches a card as shortcuts.
        <Modal aria-label="Command menu" onDismiss={close} className="max-w-lg">
          <CommandMenu places={places} onDismiss={close} />
        </Modal>
      )}
      {overlay === 'shortcuts' && <Shortcuts onDismiss={close} />}
    </div>
  );
}

function CurrentScreen() {
  return (
    <CrashGuard place={useLocation().pathname}>
      <Outlet />
    </CrashGuard>
  );
}

function ToSignIn() {
  const { pathname, search } = useLocation();
  return <Navigate replace to={withQuery('/sign-in', { next: pathname + search })} />;
}

function TabTitle() {
  const count = useSummary()?.counts.mine;
  useEffect(() => void (document.title = count ? `(${count}) Countersign` : 'Countersign'), [count]);
  return null;
}

function OfflineBar() {
  return (
    <div role="status">
      {useOffline() && (
        <p className="flex items-center justify-center gap-2 bg-warn-soft px-3 py-1.5 text-warn">
          <WifiOff />
          Offline. What you see may be out of date. It catches up when the connection is back.
        </p>
      )}
    </div>
  );
}
