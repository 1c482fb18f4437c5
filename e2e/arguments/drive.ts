/**
 * One thing that a reviewer does to the field at a JSON Pointer. `enter` is given JSON, and picks that value or
 * types it, whichever the control allows.
 */
export type Step = [verb: 'enter' | 'fill' | 'append' | 'kind' | 'press', pointer: string, text: string];

export interface Trial {
  name: string;
  /** As JSON text, like `args`, so that numbers stay exact. */
  schema: string;
  args: string;
  steps: Step[];
}

export interface Seen {
  /** Each value in review mode, by pointer. `text` is there when it is drawn as text. */
  review: [pointer: string, { drawn: string; text?: string }][];
  /** Each control of the editor, if it opens, before the steps and after them. */
  opened?: Control[];
  edited: Control[];
  diff: string[];
  /** What the editor said when it would not send the edit. The request is then approved as proposed. */
  refusal?: string;
  /** The answers to the agent's claims: after approving, after an untouched edit, and after the steps. */
  claims: string[];
}

export interface Control {
  pointer: string;
  tag: string;
  value: string;
  placeholder: string;
  /** The label of the chosen option. */
  choice?: string;
  kind?: string;
}

/**
 * Runs inside the page, since a round trip for each step would take minutes. It is sent there as source, and
 * so can use nothing outside itself. It knows only what is in the document and what the HTTP API answers.
 */
export async function drive(trials: Trial[]): Promise<Seen[]> {
  async function asAgent(method: string, path: string, body?: string) {
    const headers = { 'X-Demo-Persona': 'agent', 'Content-Type': 'application/json' };
    const response = await fetch(path, { method, headers, body });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return text;
  }

  const all = (selector: string, root: ParentNode = document) => [...root.querySelectorAll<any>(selector)];
  const card = () => document.querySelector<HTMLElement>('[data-card-id]');
  const panel = () => document.querySelector<HTMLElement>('[data-edit-panel]');
  const button = (name: RegExp, root: ParentNode = card()) =>
    all('button', root).find(({ textContent }) => name.test(textContent));

  let doing = '';
  function until<T>(found: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = setTimeout(
        () => reject(new Error(`${doing}: waited for ${String(found)} on ${document.body.innerText}`)),
        30_000,
      );
      const observer = new MutationObserver(look);
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      look();
      function look() {
        const result = found();
        if (!result) return;
        observer.disconnect();
        clearTimeout(giveUp);
        resolve(result);
      }
    });
  }

  /** React draws what an event changed in a microtask. */
  const drawn = () => Promise.resolve();

  async function unfold() {
    for (let more; (more = button(/^(Show (?!less)|Advanced|Open this text)/));) {
      const label = more.textContent;
      const size = card().textContent.length;
      more.click();
      await until(
        () => !more.isConnected || more.textContent !== label || card().textContent.length !== size,
      );
    }
    for (const summary of all('details:not([open]) > summary', card())) summary.click();
  }

  /** Undoes the marks for invisible characters, each of which names its code point. */
  function textOf(node: any): string {
    if (node.title) return String.fromCodePoint(parseInt(node.title.slice(2), 16));
    return node.data ?? [...node.childNodes].map(textOf).join('');
  }

  const readReview = (): Seen['review'] =>
    all('[data-arg-path]', card())
      .filter((value) => value.checkVisibility() && value.offsetWidth > 0)
      .map((value) => {
        const literal = value.querySelector(':scope > bdi');
        return [
          value.dataset.argPath,
          { drawn: value.textContent, text: literal ? textOf(literal) : undefined },
        ];
      });

  const CONTROL = 'textarea, input, select:not([aria-label])';
  const KIND = 'select[aria-label="Send as"]';
  const inRow = (row: Element, selector: string) =>
    all(selector, row).filter((found) => found.closest('[data-field-path]') === row);

  const readControls = (): Control[] =>
    all('[data-field-path]').flatMap((row) =>
      inRow(row, CONTROL).map(({ localName, value, placeholder, selectedOptions }) => ({
        pointer: row.dataset.fieldPath,
        tag: localName,
        value,
        placeholder,
        choice: selectedOptions?.[0]?.textContent,
        kind: inRow(row, KIND)[0]?.value,
      })),
    );

  async function take([verb, pointer, text]: Step) {
    const row = all('[data-field-path]').find(({ dataset }) => dataset.fieldPath === pointer);
    const target =
      row &&
      (verb === 'press'
        ? inRow(row, 'button').find(({ textContent }) => textContent.startsWith(text))
        : inRow(row, verb === 'kind' ? KIND : CONTROL)[0]);
    if (!target) throw new Error(`${doing}: nothing to ${verb} at ${pointer}`);
    if (verb === 'press') target.click();
    else if (target instanceof HTMLSelectElement) {
      target.value = text;
      if (target.selectedIndex < 0) throw new Error(`${doing}: ${pointer} does not offer ${text}`);
      target.dispatchEvent(new Event('change', { bubbles: true }));
    } else {
      target.focus();
      target.setSelectionRange(verb === 'append' ? target.value.length : 0, target.value.length);
      if (verb === 'enter' && text.startsWith('"')) text = JSON.parse(text);
      // The only way for a script to type as a keyboard does.
      document.execCommand(text ? 'insertText' : 'delete', false, text);
    }
    await drawn();
  }

  /** Where the card offers no edit, approves instead and is false. */
  async function openEditor(seen: Seen) {
    const edit = button(/^Edit/);
    if (edit.disabled) {
      seen.refusal = edit.title;
      button(/^Approve/).click();
      return false;
    }
    edit.click();
    await until(panel);
    await unfold();
    return true;
  }

  const isDone = (id: string) => card()?.dataset.cardId !== id || card().dataset.status !== 'pending';
  const refusal = () => panel()?.querySelector('[role=status]:not(:empty)');

  const WAYS = {
    async approve(seen: Seen) {
      await unfold();
      seen.review = readReview();
      button(/^Approve/).click();
    },
    async untouched(seen: Seen) {
      if (!(await openEditor(seen))) return;
      seen.opened = readControls();
      button(/^Approve as edited/).click();
    },
    async edit(seen: Seen, steps: Step[], id: string) {
      if (!(await openEditor(seen))) return;
      for (const step of steps) await take(step);
      seen.edited = readControls();
      seen.diff = all('[data-change-path]', panel()).map(({ dataset }) => dataset.changePath);
      button(/^Approve as edited/).click();
      await until(() => isDone(id) || refusal());
      if (isDone(id)) return;
      seen.refusal = panel().innerText;
      button(/^Back/).click();
      await until(() => !panel());
      button(/^Approve/).click();
    },
  };

  const waiting = new Map<string, () => Promise<void>>();
  const started = await Promise.all(
    trials.map(async ({ name, schema, args, steps }) => {
      const tool = `tool_${crypto.randomUUID()}`;
      await asAgent('PUT', `/v1/tools/${tool}`, `{"hitl_requirement":"default_on","input_schema":${schema}}`);
      const { id: runId } = JSON.parse(await asAgent('POST', '/v1/runs', '{"agent_id":"bot"}'));
      const ways = Object.keys(WAYS).slice(0, steps.length > 0 ? 3 : 2);
      const calls = ways.map((way) => `{"tool_call_id":"${way}","tool":"${tool}","args":${args}}`);
      const run = JSON.parse(await asAgent('POST', `/v1/runs/${runId}/calls`, `{"calls":[${calls.join()}]}`));
      const seen: Seen = { review: [], edited: [], diff: [], claims: [] };
      for (const { approval_id, tool_call_id: way } of run.calls) {
        waiting.set(approval_id, () => {
          doing = `${name} (${way})`;
          return WAYS[way](seen, steps, approval_id);
        });
      }
      return { runId, ways, seen };
    }),
  );

  // Each decision opens the next card, as it does for a reviewer.
  while (waiting.size > 0) {
    const next = () =>
      waiting.has(card()?.dataset.cardId)
        ? card()
        : all('[data-approval-id]').find(({ dataset }) => waiting.has(dataset.approvalId));
    const { cardId, approvalId: id = cardId } = (await until(next)).dataset;
    if (!cardId) all(`[data-approval-id="${id}"] a`)[0].click();
    await until(() => card()?.dataset.cardId === id);
    await waiting.get(id)();
    waiting.delete(id);
    await until(() => isDone(id));
  }

  return Promise.all(
    started.map(async ({ runId, ways, seen }) => {
      await asAgent('GET', `/v1/runs/${runId}?wait=30`);
      const claim = (way: string) =>
        asAgent('POST', `/v1/runs/${runId}/calls/${way}/claim`, '{"claim_id":"a"}');
      return { ...seen, claims: await Promise.all(ways.map(claim)) };
    }),
  );
}
