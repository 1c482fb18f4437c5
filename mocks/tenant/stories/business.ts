import { HUMAN_TASK } from '#core/workflow.ts';
import { exampleCall, type PlannedCall } from '../catalog.ts';
import { seededRandom } from '../random.ts';
import { flag, object, oneOf, READONLY, text } from '../tools/demo-tool.ts';
import { story, type Story } from './story.ts';

const random = seededRandom(31);

const transfer = (payee: string, amount: number, reference: string, why: string): PlannedCall => ({
  tool: 'payments.transfer',
  args: {
    payee,
    amount,
    currency: 'EUR',
    account: 'XX00 DEMO 0000 0000 4471',
    reference,
    idempotency_key: `transfer-${amount}`,
  },
  reasoning_summary: why,
});

export const financeStories: Story[] = [
  story(
    'finance-agent',
    655,
    transfer(
      'Alder Freight',
      18_400,
      'Freight contract, Q1',
      'The quarterly instalment is due tomorrow. The amount and the account match the signed contract.',
    ),
    { decided: ['manager', { action: 'approve' }] },
  ),
  story(
    'finance-agent',
    90,
    transfer(
      'Cedar Packaging',
      7250,
      'Deposit, PO-2291',
      'The purchase order asks for 25% before production starts.',
    ),
  ),
  ...[500, 340, 120].map((ago) => story('finance-agent', ago, exampleCall('invoices.pay', random))),
  story('finance-agent', 280, {
    tool: 'ledger.post',
    args: {
      memo: 'Month-end accruals',
      lines: [
        { account: '6100 Freight', debit: 6130, credit: 0 },
        { account: '6400 Hosting', debit: 2875, credit: 0 },
        { account: '6550 Packaging', debit: 1240, credit: 0 },
        { account: '2100 Accrued expenses', debit: 0, credit: 10_245 },
      ],
    },
    reasoning_summary: 'Three services were delivered this month and have not been invoiced yet.',
  }),
  story('finance-agent', 160, {
    tool: HUMAN_TASK,
    args: { expense: 'Rowan Studio, $3,900, "brand workshop"' },
    input_schema: object(
      {
        expense: text('Expense', READONLY),
        cost_centre: oneOf('Cost centre', ['Marketing', 'Product', 'People']),
      },
      { recurring: flag('It will recur'), note: text('Note') },
    ),
    reasoning_summary: 'This expense has no purchase order, and I cannot tell whose budget it belongs to.',
  }),
  story(
    'finance-agent',
    900,
    {
      tool: 'email.send',
      args: {
        to: 'billing@example.com',
        subject: 'Remittance advice for INV-3310',
        body: 'Hello,\n\nWe paid INV-3310 today.\n\nExample Co Accounts',
      },
      reasoning_summary: 'The vendor asks for a remittance advice with each payment.',
    },
    { decided: ['admin2', { action: 'approve', scope: 'always' }] },
  ),
];

export const crmStories: Story[] = [
  // The first update is approved for the session, so the second runs without a pause.
  {
    agent: 'crm-agent',
    session: 'pipeline-review',
    minutesAgo: 55,
    decided: ['reviewer', { action: 'approve', scope: 'session' }],
    turns: [
      [exampleCall('update_deal', random)],
      [exampleCall('update_deal', random)],
      [
        {
          tool: 'merge_contacts',
          args: {
            keep: 'con_2041',
            duplicates: [
              { id: 'con_3377', name: 'Kwame Mensah', email: 'kwame.mensah@example.com' },
              { id: 'con_5120', name: 'K. Mensah', email: 'kmensah@example.com' },
              { id: 'con_6094', name: 'Kwame Mensa', email: 'kwame@example.com' },
            ],
          },
          require_approval: true,
          reasoning_summary:
            'These share a phone number and an employer. A merge cannot be undone, so I am asking.',
        },
      ],
    ],
  },
  ...[370, 15].map((ago) => story('crm-agent', ago, exampleCall('update_deal', random))),
  story('crm-agent', 210, {
    tool: 'enrich_accounts',
    args: {
      task: 'Find the head count and the latest funding of each account.',
      accounts: ['Alder Freight', 'Birch Print', 'Elm Logistics'],
    },
    reasoning_summary: "Next week's territory plan needs these figures, and we have none on file.",
  }),
];
