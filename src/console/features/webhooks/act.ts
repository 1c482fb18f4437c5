import { messageOf } from '#core/text/message-of.ts';
import { refresh } from '#console/data/refresh.ts';
import { showToast } from '#console/ui/toasts.tsx';

/** For a button that needs no confirmation: says how its request went. */
export async function act<Answer>(sending: Promise<Answer>, done: (answer: Answer) => string): Promise<void> {
  try {
    showToast({ kind: 'done', text: done(await sending) });
    refresh();
  } catch (error) {
    showToast({ kind: 'failed', text: messageOf(error) });
  }
}
