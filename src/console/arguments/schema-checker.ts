import { queueChecks, type CheckReply } from '#core/schema/check-queue.ts';
import type { CheckArguments } from '#core/schema/verdict.ts';

export function browserSchemaChecker(): CheckArguments {
  return queueChecks((onReply, onCrash) => {
    const worker = new Worker(new URL('./schema-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', (event: MessageEvent<CheckReply>) => onReply(event.data));
    worker.addEventListener('error', onCrash);
    return { send: (request) => worker.postMessage(request), stop: () => worker.terminate() };
  });
}
