import {
  ADVANCED,
  amount,
  customer,
  flag,
  HIDDEN,
  list,
  object,
  oneOf,
  READONLY,
  text,
} from './demo-tool.ts';
import type { DemoTool } from './demo-tool.ts';

const REFUND_REASONS = {
  damaged: 'The customer sent a photo of the damage, and the order is inside the 30-day window.',
  not_delivered: 'The carrier has shown no movement for nine days and has declared the parcel lost.',
  wrong_item: 'The packing slip shows a different item from the one ordered. The return is on its way.',
  duplicate_charge: 'The card was charged twice within a minute for one order.',
};

const LETTERS = [
  [
    'Your replacement is on its way',
    'Your replacement left our warehouse today and should arrive by Friday.',
  ],
  ['Re: invoice copy', 'The invoice that you asked for is now in your account, under Orders.'],
  ['Your return label', 'Your prepaid return label is ready. Any drop-off point will take the parcel.'],
  ['Re: delivery address', 'I have changed the delivery address. The delivery date stays the same.'],
] as const;

export const supportTools = {
  'orders.lookup': {
    display_name: 'Look up order',
    read_only: true,
    risk: 'low',
    input_schema: object({ order_id: text('Order') }),
    output: { status: 'delivered', items: 2 },
  },

  'orders.refund': {
    display_name: 'Refund order',
    description: "Returns money to the order's original payment method.",
    hitl_requirement: 'default_on',
    risk: 'medium',
    input_schema: object(
      {
        order_id: text('Order', READONLY),
        amount: amount('Amount'),
        reason: oneOf('Reason', Object.keys(REFUND_REASONS)),
        currency: oneOf('Currency', ['USD', 'EUR', 'GBP']),
      },
      {
        notify_customer: flag('Notify the customer', { default: true, ...ADVANCED }),
        restock: flag('Put back in stock', { default: false, ...ADVANCED }),
        idempotency_key: text('Idempotency key', HIDDEN),
      },
    ),
    output: { refund_status: 'succeeded', arrives_in_days: 5 },
    example(random) {
      const [reason, reasoning_summary] = random.pick(Object.entries(REFUND_REASONS));
      const order_id = `ord_${random.int(10_000, 99_999)}`;
      const args = { order_id, amount: random.int(38, 64), reason, currency: 'USD', notify_customer: true };
      return { args: { ...args, idempotency_key: `refund-${order_id}` }, reasoning_summary };
    },
  },

  'email.send': {
    display_name: 'Send email',
    hitl_requirement: 'default_on',
    risk: 'low',
    input_schema: object(
      {
        to: text('To', { format: 'email' }),
        subject: text('Subject', { maxLength: 150 }),
        body: text('Body'),
      },
      {
        cc: list('Cc', text('Address', { format: 'email' })),
        from: text('From', READONLY),
        track_opens: flag('Track opens', { default: false, ...ADVANCED }),
      },
    ),
    output: { delivery: 'queued' },
    example(random) {
      const [{ name, email }, [subject, news]] = [customer(random), random.pick(LETTERS)];
      const body = `Hi ${name},\n\n${news}\n\nKind regards,\nExample Co Support`;
      return {
        args: { to: email, subject, body, from: 'support@example.com' },
        reasoning_summary: `${name} is waiting for an answer on ticket ${random.int(4000, 4999)}.`,
      };
    },
  },

  'tickets.close': {
    display_name: 'Close ticket',
    risk: 'low',
    input_schema: object({
      ticket_id: text('Ticket', READONLY),
      resolution: oneOf('Resolution', ['solved', 'duplicate', 'no_reply']),
    }),
    output: { state: 'closed' },
    example: (random) => ({
      args: { ticket_id: `T-${random.int(4000, 4999)}`, resolution: 'no_reply' },
      reasoning_summary: `The customer has not replied for ${random.int(7, 14)} days, after two reminders.`,
    }),
  },

  'tickets.hand_over': {
    display_name: 'Hand over to a person',
    risk: 'low',
    input_schema: object({ note: text('Note') }),
    output: { queue: 'follow-up' },
  },
} satisfies Record<string, DemoTool>;
