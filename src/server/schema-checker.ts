import { Worker } from 'node:worker_threads';
import { queueChecks } from '#core/schema/check-queue.ts';
import type { CheckArguments } from '#core/schema/verdict.ts';

export function nodeSchemaChecker(): CheckArguments {
  return queueChecks((onReply, onCrash) => {
    const worker = new Worker(new URL('./schema-worker.ts', import.meta.url), {
      // Some of the process's own flags, such as `--input-type`, would stop a worker from starting.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    worker.on('message', onReply).on('error', onCrash).on('exit', onCrash).unref();
    return { send: (request) => worker.postMessage(request), stop: () => void worker.terminate() };
  });
}
