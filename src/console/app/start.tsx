import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { runShortcut } from '#console/data/commands.ts';
import { keepDraftsInTab } from '#console/data/drafts.ts';
import { waitForBackend } from '#console/data/http.ts';
import { usePreferences } from '#console/data/preferences.ts';
import { queryClient } from '#console/data/query-client.ts';
import { useGeneration } from '#console/data/restart.ts';
import { prefetchRows } from '#console/features/queue/prefetch.ts';
import { AppRoutes } from './routes.tsx';
import { SCREENS, type Screen } from './screens.ts';

interface Hosting {
  /** Settles when the backend can take requests. */
  ready?: Promise<unknown>;
  /** Shown across the top of every screen. */
  bar?: ReactNode;
  screens?: Screen[];
}

function Console({ bar, screens }: { bar: ReactNode; screens: Screen[] }) {
  return (
    <QueryClientProvider client={queryClient}>
      <BrowserRouter basename={import.meta.env.BASE_URL} useTransitions={false}>
        <div className="flex h-dvh flex-col">
          {bar}
          <AppRoutes key={useGeneration()} screens={screens} />
        </div>
      </BrowserRouter>
    </QueryClientProvider>
  );
}

export function startConsole({ ready, bar, screens = [] }: Hosting = {}): void {
  waitForBackend(ready);
  prefetchRows(location);
  keepDraftsInTab();
  addEventListener('keydown', runShortcut);

  const applyTheme = () => void (document.documentElement.dataset.theme = usePreferences.getState().theme);
  applyTheme();
  usePreferences.subscribe(applyTheme);

  const root = document.getElementById('root');
  if (root) createRoot(root).render(<Console bar={bar} screens={[...SCREENS, ...screens]} />);
}
