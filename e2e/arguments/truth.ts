import { chunksOf } from '#core/chunks.ts';
import { parseJson } from '#core/json/parse.ts';
import { fromPointer, leavesOf, toPointer, valueAt } from '#core/json/pointer.ts';
import { canonicalJson, kindOf, type Json, type JsonObject } from '#core/json/value.ts';
import { launchOptions } from '../../scripts/chromium.ts';
import { prefer } from '../support/console.ts';
import { expect, test as base } from '../support/test.ts';
import { drive, type Control, type Seen, type Step, type Trial } from './drive.ts';

export interface Case {
  name: string;
  schema: object;
  args: JsonObject;
  /** Pointers to the values that the schema hides. */
  hidden?: string[];
  steps?: Step[];
  /** The arguments that the steps must lead to, or what the editor must say instead of sending them. */
  outcome?: JsonObject | RegExp;
}

const isAt = (pointer: string, parent: string) => `${pointer}/`.startsWith(`${parent}/`);

const isScalar = (value: Json) => ['string', 'number', 'boolean'].includes(kindOf(value));

const BATCH = 40;
const NO_FILE_STORAGE = '--disable-blink-features=FileSystemAccessOriginPrivate';

export const test = base.extend<{ expectTruth: (cases: Case[]) => Promise<void> }>({
  // A large window, a service worker and a database in the browser's storage would together double the time.
  viewport: { width: 390, height: 300 },
  serviceWorkers: 'block',
  launchOptions: { ...launchOptions, args: [...launchOptions.args, NO_FILE_STORAGE] },
  /** Puts each case through the card three times: approved, sent untouched from the editor, and edited. */
  async expectTruth({ page, open }, use, testInfo) {
    const lies: string[] = [];
    page.on('pageerror', ({ message }) => lies.push(message));
    await prefer(page, { holdSeconds: 0 });
    await open();
    await page.locator('html[data-backend=ready]').waitFor();
    await use(async (cases) => {
      testInfo.setTimeout(testInfo.timeout + cases.length * 2000);
      for (const batch of chunksOf(cases, BATCH)) {
        const seen = await page.evaluate(drive, batch.map(trialOf));
        lies.push(
          ...batch.flatMap((one, at) => [...liesIn(one, seen[at])].map((lie) => `${one.name}: ${lie}`)),
        );
      }
      expect(lies).toEqual([]);
    });
  },
});

function trialOf({ name, schema, args, steps = [] }: Case): Trial {
  return { name, schema: JSON.stringify(schema), args: JSON.stringify(args), steps };
}

function* liesIn({ args, hidden = [], outcome }: Case, seen: Seen) {
  const isHidden = (pointer: string) => hidden.some((parent) => isAt(pointer, parent));
  const review = new Map(seen.review);
  const controls = new Set(seen.opened?.map(({ pointer }) => pointer));
  if (!seen.opened && !(outcome instanceof RegExp)) yield `it cannot be edited: ${seen.refusal}`;
  for (const [path, value] of leavesOf(args)) {
    const pointer = toPointer(path);
    if (!pointer) continue;
    const shown = review.get(pointer);
    if (isHidden(pointer) ? shown : !shown || !reads(shown, value))
      yield `the review has ${JSON.stringify(shown)} at ${pointer}`;
    if (seen.opened && isScalar(value) && controls.has(pointer) === isHidden(pointer))
      yield `the editor is wrong to have or lack a control at ${pointer}`;
  }
  for (const pointer of review.keys())
    if (valueAt(args, fromPointer(pointer)) === undefined) yield `the review makes up ${pointer}`;
  yield* falseControls(seen.opened ?? [], args);

  const [approved, untouched, edited] = seen.claims.map((text) => parseJson(text) as any);
  for (const claim of [approved, untouched, ...(outcome instanceof RegExp ? [edited] : [])])
    if (claim.edited || JSON.stringify(claim.args) !== JSON.stringify(args))
      yield `without an edit, the claim is ${JSON.stringify(claim)}`;

  if (outcome instanceof RegExp) {
    if (!outcome.test(seen.refusal ?? '')) yield `the refusal is ${seen.refusal}`;
  } else if (outcome) {
    if (canonicalJson(edited.args) !== canonicalJson(outcome))
      yield `edited, the claim is ${JSON.stringify(edited)}. ${seen.refusal ?? ''}`;
    if (seen.diff.length > 0 !== edited.edited) yield `the diff has [${seen.diff.join()}]`;
    yield* falseControls(seen.edited, outcome);
  }
}

const UNSEEN = /[^\P{Cc}\n\t\r]|\r(?!\n)|[\u00A0\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/u;

function reads({ drawn, text }: { drawn: string; text?: string }, value: Json): boolean {
  // An empty object goes on to list the defaults that it leaves to the tool.
  if (typeof value !== 'string')
    return text === undefined && drawn.split(/(?<=^\{\})/)[0] === JSON.stringify(value);
  const mistakable = /^(|true|false|null|-?[\d.]+|\[\]|\{\})$/.test(value) && !/\..*\.|^-?\.|\.$/.test(value);
  return text === value && !UNSEEN.test(drawn) && (!mistakable || drawn === `"${value}"`);
}

function* falseControls(controls: Control[], args: JsonObject) {
  for (const control of controls) {
    const value = valueAt(args, fromPointer(control.pointer));
    const kindIsTrue =
      control.kind === undefined || control.kind === (value === undefined ? '' : kindOf(value));
    if (!kindIsTrue || !shows(control, value))
      yield `${JSON.stringify(control)} is shown for ${JSON.stringify(value)}`;
  }
}

function shows({ tag, value: held, placeholder, choice }: Control, value?: Json): boolean {
  if (value === undefined) return held === '' && /not sent/.test(choice ?? placeholder);
  const json = JSON.stringify(value);
  if (tag === 'select') return held === json && (choice === json || choice === value || /[‹↵…]/.test(choice));
  if (value === null) return held === '' && placeholder === 'null';
  return typeof value === 'string'
    ? tag === 'textarea' && held === value.replace(/\r\n?/g, '\n')
    : held.trim() === json;
}
