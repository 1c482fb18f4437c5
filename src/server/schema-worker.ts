import { parentPort } from 'node:worker_threads';
import { answerChecks } from '#core/schema/answer-checks.ts';
import type { CheckRequest } from '#core/schema/check-queue.ts';

const answer = answerChecks((reply) => parentPort?.postMessage(reply));
parentPort?.on('message', (batch: CheckRequest[]) => batch.forEach(answer));
