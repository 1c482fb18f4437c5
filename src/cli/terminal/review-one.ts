import type { Approval, DecisionRequest } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import type { JsonObject } from '#core/json/value.ts';
import { revealInvisible } from '#core/text/invisible.ts';
import { messageOf } from '#core/text/message-of.ts';
import type { Countersign } from '#sdk/client/client.ts';
import { hasCode } from '#sdk/client/connection.ts';
import { assign } from './assign.ts';
import { argumentLines, cardOf, statusText } from './card.ts';
import type { Prompt } from './prompt.ts';

interface Choice {
  key: string;
  word: string;
  /** Asks for what else the decision needs. `undefined` goes back to the menu. */
  decide: () => DecisionRequest | Promise<DecisionRequest | undefined>;
}

type Ask = (question: string) => Promise<string>;

async function askForEdit(approval: Approval, prompt: Prompt, ask: Ask): Promise<JsonObject | undefined> {
  const before = currentArgs(approval);
  let args = before;
  prompt.say('Change an argument with name=value, or remove it with name=. An empty line ends the edit.');
  for (let line; (line = await ask('edit> '));) {
    try {
      args = assign(args, line);
    } catch (error) {
      prompt.say(revealInvisible(messageOf(error)));
    }
  }
  if (args === before) return undefined;
  prompt.say(argumentLines(approval.requested_action.schema, args, before).join('\n'));
  return /^y(es)?$/i.test(await ask('Approve with these arguments? [y/N] ')) ? args : undefined;
}

function choicesFor(approval: Approval, prompt: Prompt, ask: Ask): Choice[] {
  const may = (action: DecisionRequest['action']) => approval.allowed_actions.includes(action);
  const choices: (Choice | false)[] = [
    may('approve') && { key: 'a', word: 'approve', decide: () => ({ action: 'approve' }) },
    may('approve') &&
      approval.allowed_scopes.includes('session') && {
        key: 's',
        word: 'approve for the session',
        decide: () => ({ action: 'approve', scope: 'session' }),
      },
    may('edit') && {
      key: 'e',
      word: 'edit',
      async decide() {
        const edited_args = await askForEdit(approval, prompt, ask);
        return edited_args && { action: 'edit', edited_args };
      },
    },
    may('reject') && {
      key: 'd',
      word: 'decline',
      decide: async () => ({ action: 'reject', feedback: await ask('Reason for the agent (optional): ') }),
    },
    may('respond') && {
      key: 'r',
      word: 'respond',
      async decide() {
        const feedback = await ask('Guidance for the agent: ');
        return feedback ? { action: 'respond', feedback } : undefined;
      },
    },
    may('cancel') && {
      key: 'c',
      word: 'cancel the run',
      decide: async () =>
        /^y(es)?$/i.test(await ask('Cancel the whole run? [y/N] ')) ? { action: 'cancel' } : undefined,
    },
  ];
  return choices.filter((choice) => choice !== false);
}

export interface Review {
  client: Countersign;
  prompt: Prompt;
  /** Words by key, for ways to leave the card undecided. */
  exits?: Record<string, string>;
  signal?: AbortSignal;
}

/** Shows an approval and asks until it is decided. Returns the word of an exit, if one was taken. */
export async function reviewOne(id: string, review: Review): Promise<string | undefined> {
  const { client, prompt, exits = {}, signal } = review;
  const ask: Ask = (question) => prompt.ask(question, signal);
  const approval = await client.approvals.get(id);
  const choices = choicesFor(approval, prompt, ask);
  if (choices.length === 0) return undefined;

  prompt.say(`\n${cardOf(approval, prompt.output)}\n\n${revealInvisible(approval.confirmation_prompt)}`);
  await prompt.dropTypeAhead();
  const menu = [
    ...choices,
    ...Object.entries(exits).map(([key, word]) => ({ key, word, decide: undefined })),
  ];
  for (;;) {
    const typed = (
      await ask(`${menu.map(({ key, word }) => `[${key}] ${word}`).join('  ')}\n> `)
    ).toLowerCase();
    const choice = menu.find(({ key, word }) => typed === key || typed === word);
    if (choice && !choice.decide) return choice.word;
    const decision = await choice?.decide?.();
    if (!decision) continue;
    try {
      const decided = await client.approvals.decide(id, { ...decision, revision: approval.revision });
      prompt.say(`${revealInvisible(approval.tool)}: ${statusText(decided)}`);
      return undefined;
    } catch (error) {
      const hasChanged = hasCode(
        error,
        'STALE_REVISION',
        'ALREADY_DECIDED',
        'DECISION_HELD',
        'ALREADY_VOTED',
      );
      if (!hasChanged && !hasCode(error, 'INVALID_ARGS', 'INVALID_REQUEST')) throw error;
      prompt.say(revealInvisible(messageOf(error)));
      if (hasChanged) return reviewOne(id, review);
    }
  }
}
