import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { queueChecks, type CheckRequest } from '#core/schema/check-queue.ts';
import type { CheckArguments } from '#core/schema/verdict.ts';

/** TypeScript in a checkout, and JavaScript in the package. */
const WORKER = new URL(`schema-worker${extname(import.meta.url)}`, import.meta.url);

export function nodeSchemaChecker(): CheckArguments {
  return queueChecks((onReply, onCrash) => {
    const worker = new Worker(WORKER, {
      // Some of the process's own flags, such as `--input-type`, would stop a worker from starting.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    worker.on('message', onReply).on('error', onCrash).on('exit', onCrash).unref();
    // Waking the worker costs more than a check, so requests that arrive together share a message.
    const batch: CheckRequest[] = [];
    const send = (request: CheckRequest) => {
      if (batch.push(request) === 1) setImmediate(() => worker.postMessage(batch.splice(0)));
    };
    return { send, stop: () => void worker.terminate() };
  });
}
