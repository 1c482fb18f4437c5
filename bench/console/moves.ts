import type { Page } from '@playwright/test';

/** Milliseconds from each key's arrival to another card. */
export async function timeKeys(page: Page, key: string, presses: number, pauseMs: number): Promise<number[]> {
  const samples: number[] = [];
  while (samples.length < presses) {
    const timing = await page.evaluateHandle(() => {
      const open = () => document.querySelector<HTMLElement>('[data-card-id]')?.dataset.cardId;
      const before = open();
      const pressed = new Promise<number>((resolve) =>
        addEventListener('keydown', ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true }),
      );
      return [pressed, window.when(() => open() && open() !== before)] as const;
    });
    await page.keyboard.press(key);
    samples.push(await timing.evaluate(async ([pressed, shown]) => (await shown) - (await pressed)));
    await timing.dispose();
    if (pauseMs > 0) await page.waitForTimeout(pauseMs);
  }
  return samples;
}

/** Milliseconds from a new address to a new element of this kind. */
export function timeAddress(page: Page, search: string, selector = '[data-total]'): Promise<number> {
  return page.evaluate(
    async ([address, wanted]) => {
      const before = document.querySelector(wanted);
      const shown = window.when(() => (document.querySelector(wanted) ?? before) !== before);
      const start = performance.now();
      history.pushState(null, '', address);
      dispatchEvent(new PopStateEvent('popstate'));
      return (await shown) - start;
    },
    [`/?${search}`, selector] as const,
  );
}

/** Milliseconds from a jump of the scrollbar to the rows that are there. */
export function timeJump(page: Page, share: number): Promise<number> {
  return page.locator('[data-row-list]').evaluate(async (list, to) => {
    const first = () =>
      list.querySelector<HTMLElement>('li:first-child [data-approval-id]')?.dataset.approvalId;
    const before = first();
    const shown = window.when(() => first() && first() !== before);
    const start = performance.now();
    list.scrollTop = (list.scrollHeight - list.clientHeight) * to;
    return (await shown) - start;
  }, share);
}

/** Scrolls on each frame: at a wheel's pace, then dragging the scrollbar to the end. */
export function scrollThrough(page: Page) {
  return page.locator('[data-row-list]').evaluate(async (list) => {
    const countElements = () => document.querySelectorAll('*').length;
    const seen = { longTasks: [] as number[], elementsAtTop: countElements(), mostElements: 0 };
    const observer = new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) seen.longTasks.push(duration);
    });
    observer.observe({ type: 'longtask' });
    for (let frame = 0; frame < 300; frame++) {
      list.scrollTop += frame < 200 ? 80 : list.scrollHeight / 100;
      await new Promise(requestAnimationFrame);
      seen.mostElements = Math.max(seen.mostElements, countElements());
    }
    observer.disconnect();
    return seen;
  });
}
