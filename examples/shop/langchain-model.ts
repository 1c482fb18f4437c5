import { AIMessage } from '@langchain/core/messages';
import { fakeModel } from '@langchain/core/testing';
import { PROPOSED } from './shop.ts';

/** Stands in for a real model: it asks for a refund, and then repeats what it heard back. */
export const model = fakeModel()
  .respondWithTools([{ id: 'call_1', name: 'refund', args: PROPOSED }])
  .respond((messages) => new AIMessage(`I was told: ${messages.at(-1)?.text}`));
