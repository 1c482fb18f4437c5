import { setTracingDisabled } from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import { PROPOSED } from './shop.ts';

// Traces would be sent to OpenAI.
setTracingDisabled(true);

/** Stands in for a real model: it asks for a refund, and then repeats what it heard back. */
export const model = new ScriptedModel([
  [functionCall('refund', PROPOSED, { callId: 'call_1' })],
  modelResponder(({ request: { input } }) => {
    const { output } = input.at(-1) as { output: { text: string } };
    return [assistantMessage(`I was told: ${output.text}`)];
  }),
]);
