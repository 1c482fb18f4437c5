// npm run example openai-agents
import { Agent, run, tool } from '@openai/agents';
import { createGate } from 'countersign/openai-agents';
import { model } from './shop/openai-agents-model.ts';
import { client, refundOrder, refundSchema, REQUEST } from './shop/shop.ts';

const refund = tool({
  name: 'refund',
  description: 'Refund an order',
  parameters: refundSchema,
  execute: refundOrder,
});

const gate = createGate({ agent: 'support', client });
const agent = new Agent({ name: 'Support', model, tools: gate.tools([refund]) });

const { finalOutput } = await run(agent, REQUEST);
console.log(`[agent] ${finalOutput}`);
