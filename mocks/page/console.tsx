import { MessagesSquare } from 'lucide-react';
import type { Screen } from '#console/app/screens.ts';
import { startConsole } from '#console/app/start.tsx';
import { refresh } from '#console/data/refresh.ts';
import { restartConsole } from '#console/data/restart.ts';
import { lazy } from '#console/ui/lazy.tsx';
import { DemoBar } from '../bar/demo-bar.tsx';
import { backendStatus } from './backend.ts';

const CHAT: Screen = {
  path: '/chat',
  component: lazy(async () => (await import('../chat/chat-page.tsx')).ChatPage),
  nav: { label: 'Chat demo', icon: MessagesSquare, section: 'Workspace' },
};

export function startDemoConsole(ready: Promise<unknown>): void {
  backendStatus.subscribe((status, before) => {
    if (!before) return;
    if (status?.generation === before.generation) refresh();
    else restartConsole();
  });
  startConsole({ ready, bar: <DemoBar />, screens: [CHAT] });
}
