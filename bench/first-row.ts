// From the start of a visit until the first row is in the page and laid out, in headless Chromium, at normal speed
// and with the page's processor throttled 4x.
//
// The console is served by `countersign serve` with 200 pending. "Cold" is a new browser profile. The baseline is
// always a cold visit to bench/console/bare-page, which is delivered by the same code.
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.ts';
import { barePage, demo, served, type Site } from './console/sites.ts';
import { newVisitor, openTab, speedOf, THROTTLES, type Tab } from './console/tab.ts';
import { alternate, type Report } from './report.ts';

/** The tab before takes a moment to close, and would slow this one. */
const SETTLE_MS = 300;

export async function run(report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const browser = cleanUp.use(await chromium.launch(launchOptions));
  const [bare, server, embedded] = [await barePage(cleanUp), await served(200, cleanUp), await demo(cleanUp)];
  async function cold<T>(site: Site, throttle: number, read: (tab: Tab) => T) {
    await using visitor = await newVisitor(browser, site);
    await setTimeout(SETTLE_MS);
    return await read(await openTab(visitor, throttle));
  }
  const size = (site: Site) => cold(site, 1, (tab) => tab.scriptKilobytes());
  report({
    name: 'JS before the first row and card',
    measured: await size(server),
    unit: 'kB gzip',
    target: { atMost: 160 },
  });
  report({ name: "The bare page's JS", measured: await size(bare), unit: 'kB gzip' });

  await using returning = await newVisitor(browser, embedded);
  for (const throttle of THROTTLES) {
    const timeCold = (site: Site) => () => cold(site, throttle, (tab) => tab.firstRowMs);
    const timeReturn = async () => {
      await setTimeout(SETTLE_MS);
      const { page, firstRowMs } = await openTab(returning, throttle);
      await page.close();
      return firstRowMs;
    };
    const speed = speedOf(throttle);
    report({
      name: `First row, cold${speed}`,
      ...(await alternate(16, timeCold(server), timeCold(bare))),
      unit: 'ms',
      target: { atMost: 1.6 },
    });
    report({
      name: `First row of the demo, return visit${speed}`,
      ...(await alternate(12, timeReturn, timeCold(bare))),
      unit: 'ms',
      target: { atMost: 3 },
    });
  }
}
