// npm run example langchain
import { countersignMiddleware } from 'countersign/langchain';
import { createAgent, tool } from 'langchain';
import { model } from './shop/langchain-model.ts';
import { client, refundOrder, refundSchema, REQUEST } from './shop/shop.ts';

const refund = tool(refundOrder, { name: 'refund', description: 'Refund an order', schema: refundSchema });

const agent = createAgent({
  model,
  tools: [refund],
  middleware: [countersignMiddleware({ agent: 'support', client })],
});

const { messages } = await agent.invoke({ messages: REQUEST });
console.log(`[agent] ${messages.at(-1)?.text}`);
