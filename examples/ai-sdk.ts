// npm run example ai-sdk
import { generateText, stepCountIs, tool } from 'ai';
import { createGate } from 'countersign/ai-sdk';
import { model } from './shop/ai-sdk-model.ts';
import { client, refundOrder, refundSchema, REQUEST } from './shop/shop.ts';

const refund = tool({ description: 'Refund an order', inputSchema: refundSchema, execute: refundOrder });

const gate = createGate({ agent: 'support', client });
const { text } = await generateText({
  model,
  prompt: REQUEST,
  stopWhen: stepCountIs(5),
  ...gate.settings({ refund }),
});
console.log(`[agent] ${text}`);
