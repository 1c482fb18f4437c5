// What the agent examples share: a made-up shop, and the place where they ask.
import { Countersign } from 'countersign/sdk';
import { TerminalClient } from 'countersign/terminal';
import * as z from 'zod';

export const REQUEST = 'Order A-1042 arrived broken. Please refund it.';

/** The call that each scripted model makes. */
export const PROPOSED = { order: 'A-1042', amount: 49.9 };

export const refundSchema = z.object({
  order: z.string().readonly(),
  amount: z.number().positive().max(500),
});

export function refundOrder({ order, amount }: z.infer<typeof refundSchema>): string {
  console.log(`[shop] Refunded ${amount} on ${order}.`);
  return 'The refund is on its way.';
}

/** With COUNTERSIGN_URL and COUNTERSIGN_API_KEY set, the request goes to that server's inbox. */
export const client = process.env.COUNTERSIGN_URL
  ? new Countersign()
  : new TerminalClient({ input: process.stdin });
