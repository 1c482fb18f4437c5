import { SECOND } from '#core/time.ts';
import type { DemoHost } from '../host/host.ts';

/** The inbox's first requests go ahead of the agents. */
const HEAD_START_MS = 0.5 * SECOND;

/** Keeps the scripted agents going whenever the tenant is the demo's own, in one tab at a time. */
export function keepAgentsRunning(host: DemoHost, settings: { quiet: boolean; shared: boolean }): void {
  async function keepRunning(): Promise<never> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
      if (!host.state()?.scripted) continue;
      await import('../agents/run-agents.ts')
        .then(({ runAgents }) => runAgents(host, settings))
        .catch(console.error);
    }
  }
  void (settings.shared ? navigator.locks.request('countersign-agents', keepRunning) : keepRunning());
}
