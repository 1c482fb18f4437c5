import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { EXAMPLES, logOf, object, text, usersOf } from '../../e2e/arguments/examples.ts';
import { launchOptions } from '../../scripts/chromium.ts';
import { newVisitor, openTab } from '../console/tab.ts';
import { alternate, SHARE, type Finding, type Report } from '../report.ts';
import { serveFilled, type Served } from '../server/store.ts';

const ROUNDS = Math.max(4, Math.round(5 * SHARE) * 4);

interface Call {
  schema: object;
  args: object;
}

const numbered = <Value>(count: number, make: (at: number) => Value) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`k${at}`, make(at)]));

const LARGE: Record<string, Call> = {
  'a 1 MiB text': EXAMPLES.hugeText,
  '5,000 items': EXAMPLES.hugeList,
  '15,000 items': { ...EXAMPLES.hugeList, args: { users: usersOf(15_000) } },
  '200 files': {
    schema: object({ message: text(), files: {} }),
    args: { message: 'a', files: numbered(200, () => logOf(3000)) },
  },
  '5,000 fields': { schema: object(numbered(5000, () => text())), args: numbered(5000, String) },
  'an enum of 20,000': {
    schema: object({ note: text(), region: { enum: Object.keys(numbered(20_000, String)) } }),
    args: { note: 'a', region: 'k1' },
  },
  'a $ref that doubles 60 times': {
    schema: object(
      { note: text(), tree: { $ref: '#/$defs/k0' } },
      {
        $defs: numbered(61, (at) =>
          at < 60 ? { anyOf: [0, 1].map(() => ({ $ref: `#/$defs/k${at + 1}` })) } : {},
        ),
      },
    ),
    args: { note: 'a', tree: { a: 1 } },
  },
};

/** Milliseconds from a key's arrival until the page has dealt with it and has `selector`. */
async function timePress(page: Page, key: string, selector = 'body'): Promise<number> {
  await page.bringToFront();
  const timing = await page.evaluateHandle((wanted) => {
    const timed = new Promise<KeyboardEvent>((pressed) =>
      addEventListener('keydown', pressed, { capture: true, once: true }),
    ).then(async ({ timeStamp }) => {
      // A character is typed after its `keydown`, in the same task.
      await new Promise((next) => setTimeout(next));
      if (!document.querySelector(wanted)) await window.when(() => document.querySelector(wanted));
      document.body.getBoundingClientRect();
      return performance.now() - timeStamp;
    });
    return { timed };
  }, selector);
  await page.keyboard.press(key);
  return timing.evaluate(({ timed }) => timed);
}

/** A tab whose queue has this call twice. */
async function openCall({ server, call }: Served<void>, visitor: BrowserContext, { schema, args }: Call) {
  const tool = crypto.randomUUID();
  const data = { input_schema: schema, hitl_requirement: 'default_on' };
  await visitor.request.put(`${server.url}/v1/tools/${tool}`, { data, failOnStatusCode: true });
  const run = JSON.parse(await call('agent', '/v1/runs', { agent_id: 'bot' })) as { id: string };
  const calls = ['a', 'b'].map((tool_call_id) => ({ tool_call_id, tool, args }));
  const turn = JSON.parse(await call('agent', `/v1/runs/${run.id}/calls`, { calls })) as {
    calls: { approval_id: string }[];
  };
  const [first, second] = turn.calls.map(({ approval_id }) => `[data-card-id="${approval_id}"]`);
  const { page } = await openTab(visitor, 1, `/?tool=${tool}`);
  await page.locator('[data-card-id]').waitFor();
  const isEditing = async () => (await page.locator('[data-edit-panel]').count()) > 0;

  return {
    page,
    async move() {
      const time = await timePress(page, 'j', second);
      await timePress(page, 'k', first);
      return time;
    },
    async edit() {
      if (await isEditing()) await timePress(page, 'Escape');
      return timePress(page, 'e', '[data-field-path]');
    },
    type: (round: number) => timePress(page, round % 2 ? 'Backspace' : '1'),
  };
}

export async function timeCard(report: Report): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const served = await serveFilled('SQLite', cleanUp, async () => {});
  const { url, keys } = served.server;
  const browser = cleanUp.use(await chromium.launch(launchOptions));
  const site = { baseURL: url, extraHTTPHeaders: { Authorization: `Bearer ${keys.admin}` } };
  const visitor = await newVisitor(browser, site);
  const tell = (name: string, times: Pick<Finding, 'measured' | 'baseline'>, atMost: number) =>
    report({ name, ...times, unit: 'ms', target: { atMost } });

  for (const [name, call] of Object.entries(LARGE)) {
    const large = await openCall(served, visitor, call);
    const email = await openCall(served, visitor, EXAMPLES.email);
    const compare = (action: 'move' | 'edit' | 'type') => alternate(ROUNDS, large[action], email[action]);
    tell(`\`j\` to a card with ${name}, against an email`, await compare('move'), 3);
    // A schema that cannot be checked in time allows no edit.
    if (await large.page.getByRole('button', { name: 'Edit', exact: true }).isEnabled()) {
      tell(`Opening the editor on ${name}`, await compare('edit'), 5);
      tell(`A keystroke in the editor, with ${name}`, await compare('type'), 5);
    }

    if (call === EXAMPLES.hugeText) {
      await large.page.getByRole('button', { name: /^Open this text/ }).click();
      await email.page.goto('about:blank');
      await email.page.setContent('<textarea cols="90" rows="14" spellcheck="false"></textarea>');
      await email.page.locator('textarea').evaluate((area: HTMLTextAreaElement, content) => {
        area.value = content;
        area.focus();
      }, EXAMPLES.hugeText.args.content);
      tell(`A keystroke inside ${name}, against a plain textarea`, await compare('type'), 2);
    }
    for (const { page } of [large, email]) await page.close();
  }
}
