import { answerChecks } from '#core/schema/answer-checks.ts';
import type { CheckRequest } from '#core/schema/check-queue.ts';

const answer = answerChecks((reply) => postMessage(reply));
addEventListener('message', (event: MessageEvent<CheckRequest>) => answer(event.data));
