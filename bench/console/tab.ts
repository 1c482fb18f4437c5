import { gzipSync } from 'node:zlib';
import type { Browser, BrowserContext } from '@playwright/test';
import type { Site } from './sites.ts';

export const THROTTLES = [1, 4];
export const speedOf = (throttle: number) => (throttle === 1 ? '' : `, ${throttle}x throttled`);

declare global {
  interface Window {
    firstRow: Promise<number>;
    /** When `holds` first does, with the page laid out. */
    when(holds: () => unknown): Promise<number>;
  }
}

function installTimers(): void {
  window.when = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.firstRow = window.when(() => document.querySelector('[data-approval-id]'));
}

export async function newVisitor(browser: Browser, site: Site): Promise<BrowserContext> {
  const context = await browser.newContext({ ...site, viewport: { width: 1360, height: 860 } });
  await context.addInitScript(installTimers);
  return context;
}

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** Opens the inbox with the page's processor slowed `throttle` times, and waits for its first row. */
export async function openTab(visitor: BrowserContext, throttle: number, path = '/?quiet=1') {
  const page = await visitor.newPage();
  const devtools = await visitor.newCDPSession(page);
  const slow = (rate: number) => devtools.send('Emulation.setCPUThrottlingRate', { rate });
  await slow(throttle);
  await page.goto(path, { waitUntil: 'commit' });
  const firstRowMs = await page.evaluate(() => window.firstRow);

  /** The gzip size of the scripts that the page had asked for before its first row. */
  async function scriptKilobytes(): Promise<number> {
    const scripts = await page.evaluate(
      (until) =>
        performance
          .getEntriesByType('resource')
          .filter(({ name, startTime }) => name.endsWith('.js') && startTime < until)
          .map(({ name }) => name),
      firstRowMs,
    );
    let bytes = 0;
    for (const url of scripts) bytes += gzipSync(await (await visitor.request.get(url)).body()).length;
    return bytes / 1000;
  }

  async function heapMegabytes(): Promise<number> {
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
  }

  return { page, slow, firstRowMs, scriptKilobytes, heapMegabytes };
}
