// The production console in headless Chromium, at normal speed and with the page's processor throttled 4x.
//
// The queue holds the demo's everyday calls, on `countersign serve` with SQLite unless a row says "demo". A time ends
// when the new content is in the page and laid out; the paint follows with the next frame. Keys are real key events,
// 150 ms apart, with the backend's answers and live updates arriving in between. A frame is 16.7 ms.
import { chromium } from '@playwright/test';
import { formatNumber } from '#core/text/counted.ts';
import { launchOptions } from '../scripts/chromium.ts';
import { scrollThrough, timeAddress, timeJump, timeKeys } from './console/moves.ts';
import { demo, served } from './console/sites.ts';
import { newVisitor, openTab, speedOf, THROTTLES, type Tab } from './console/tab.ts';
import { alternate, SHARE, median, percentile, type Report } from './report.ts';

const FRAME_MS = 1000 / 60;
const LARGEST = 100_000 * SHARE;

async function keys({ page, slow }: Tab, report: Report, queue: string) {
  for (const throttle of THROTTLES) {
    await slow(throttle);
    for (const [key, name] of [
      ['j', '`j`'],
      ['a', 'Approve'],
    ] as const) {
      const samples = await timeKeys(page, key, 40, 150);
      const what = `${name} to the next card, ${queue}${speedOf(throttle)}`;
      report({
        name: `${what}: median`,
        measured: median(samples),
        unit: 'ms',
        target: { atMost: Number(FRAME_MS.toFixed(1)) },
      });
      report({
        name: `${what}: p95`,
        measured: percentile(samples, 0.95),
        unit: 'ms',
        target: { atMost: Number((2 * FRAME_MS).toFixed(1)) },
      });
    }
  }
  await slow(1);
}

async function lists(large: Tab, small: Tab, report: Report, host: string) {
  const cycle = (round: number, ...choices: string[]) => choices[round % choices.length] ?? '';
  const moves: Record<string, (tab: Tab, round: number) => Promise<number>> = {
    'A page anywhere in the list': ({ page }, round) => timeJump(page, ((round + 1) * 0.618) % 1),
    'A filter': ({ page }, round) =>
      timeAddress(page, cycle(round, 'risk=high', 'agent_id=ops-agent', 'tool=email.send')),
    'A search': ({ page }, round) =>
      timeAddress(page, cycle(round, 'q=refund', 'q=checkout', 'q=invoice+eur', 'q=staging')),
  };
  for (const [name, move] of Object.entries(moves)) {
    const on = (tab: Tab) => async (round: number) => {
      await tab.page.bringToFront();
      return move(tab, round);
    };
    const times = await alternate(24, on(large), on(small));
    report({
      name: `${name}${host}, ${formatNumber(LARGEST)} pending against 1,000`,
      ...times,
      unit: 'ms',
      target: { atMost: 2 },
    });
  }
  await timeAddress(large.page, '');
}

async function scrolling({ page, slow }: Tab, report: Report) {
  for (const throttle of THROTTLES) {
    await slow(throttle);
    const { longTasks, elementsAtTop, mostElements } = await scrollThrough(page);
    const what = `Scrolling ${formatNumber(LARGEST)} rows${speedOf(throttle)}`;
    report({
      name: `${what}: tasks over 50 ms`,
      measured: longTasks.length,
      unit: 'tasks',
      target: { atMost: 0 },
    });
    if (throttle === 1)
      report({
        name: `${what}: most elements, against the top`,
        measured: mostElements,
        baseline: elementsAtTop,
        unit: 'elements',
      });
    await timeJump(page, 0);
  }
  await slow(1);
}

async function heap({ page, heapMegabytes }: Tab, report: Report) {
  const after = async (decisions: number) => {
    await timeKeys(page, 'a', decisions, 0);
    // Until the holds have ended and the caches have let go.
    await page.waitForTimeout(12_000);
    return heapMegabytes();
  };
  const baseline = await after(200);
  report({
    name: 'Heap after 2,000 decisions, against 200',
    measured: await after(1800),
    baseline,
    unit: 'MB',
    target: { atMost: 1.2 },
  });
}

export async function run(report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const browser = cleanUp.use(await chromium.launch(launchOptions));

  async function onServer(pending: number, own: AsyncDisposableStack) {
    const site = await served(pending, own);
    return openTab(own.use(await newVisitor(browser, site)), 1);
  }
  async function onDemo(pending: number, own: AsyncDisposableStack) {
    const visitor = own.use(await newVisitor(browser, await demo(own)));
    const { page } = await openTab(visitor, 1);
    const reset = (body: string) => fetch('/v1/demo/reset', { method: 'POST', body }).then(({ ok }) => ok);
    if (!(await page.evaluate(reset, JSON.stringify({ pending }))))
      throw new Error('The demo was not reset.');
    await page.close();
    return openTab(visitor, 1);
  }

  for (const pending of [200, LARGEST / 10]) {
    await using own = new AsyncDisposableStack();
    const tab = await onServer(pending, own);
    await keys(tab, report, `${formatNumber(pending)} pending`);
    if (pending > 2200) await heap(tab, report);
  }
  for (const [open, host] of [
    [onServer, ''],
    [onDemo, ' in the demo'],
  ] as const) {
    await using own = new AsyncDisposableStack();
    const [small, large] = [await open(1000, own), await open(LARGEST, own)];
    await lists(large, small, report, host);
    await small.page.close();
    if (open === onServer) await scrolling(large, report);
    await keys(large, report, `${formatNumber(LARGEST)} pending${host}`);
  }
}
