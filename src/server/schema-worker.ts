import { parentPort } from 'node:worker_threads';
import { answerChecks } from '#core/schema/answer-checks.ts';

parentPort?.on(
  'message',
  answerChecks((reply) => parentPort?.postMessage(reply)),
);
