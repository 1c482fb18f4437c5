import { startConsole } from '#console/app/start.tsx';
import { refresh } from '#console/data/refresh.ts';
import { restartConsole } from '#console/data/restart.ts';
import { DemoBar } from '../bar/demo-bar.tsx';
import { backendStatus } from './backend.ts';

export function startDemoConsole(ready: Promise<unknown>): void {
  backendStatus.subscribe((status, before) => {
    if (!before) return;
    if (status?.generation === before.generation) refresh();
    else restartConsole();
  });
  startConsole({ ready, bar: <DemoBar /> });
}
