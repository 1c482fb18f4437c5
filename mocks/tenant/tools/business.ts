import { ADVANCED, amount, count, customer, flag, HIDDEN, list, object } from './demo-tool.ts';
import { oneOf, READONLY, text, type DemoTool } from './demo-tool.ts';

const COMPANIES = ['Alder Freight', 'Birch Print', 'Cedar Packaging', 'Elm Logistics', 'Rowan Studio'];
const STAGES = ['qualified', 'proposal', 'negotiation', 'won', 'lost'];

export const financeTools = {
  'payments.transfer': {
    display_name: 'Send bank transfer',
    hitl_requirement: 'mandatory',
    risk: 'critical',
    input_schema: object(
      {
        payee: text('Payee', READONLY),
        amount: amount('Amount'),
        currency: oneOf('Currency', ['USD', 'EUR', 'GBP']),
        account: text('Account', READONLY),
        reference: text('Reference', { maxLength: 35 }),
      },
      { idempotency_key: text('Idempotency key', HIDDEN) },
    ),
    output: { transfer_status: 'submitted' },
  },

  'invoices.pay': {
    display_name: 'Pay invoice',
    hitl_requirement: 'default_on',
    risk: 'medium',
    input_schema: object({
      vendor: text('Vendor', READONLY),
      invoice: text('Invoice', READONLY),
      amount: amount('Amount (USD)'),
    }),
    output: { payment_status: 'scheduled' },
    example: (random) => ({
      args: {
        vendor: random.pick(COMPANIES),
        invoice: `INV-${random.int(2000, 9999)}`,
        amount: random.int(420, 1900),
      },
      reasoning_summary: 'It matches its purchase order and the goods receipt, and is due this week.',
    }),
  },

  'ledger.post': {
    display_name: 'Post journal entry',
    risk: 'medium',
    input_schema: object({
      memo: text('Memo'),
      lines: list(
        'Lines',
        object({ account: text('Account'), debit: count('Debit'), credit: count('Credit') }),
      ),
    }),
    output: { posted: true },
  },
} satisfies Record<string, DemoTool>;

export const crmTools = {
  update_deal: {
    display_name: 'Update deal',
    source: 'connector',
    source_slug: 'crm',
    hitl_requirement: 'default_on',
    risk: 'low',
    input_schema: object(
      { company: text('Company', READONLY), stage: oneOf('Stage', STAGES), value: amount('Value (USD)') },
      { notify_owner: flag('Notify the owner', { default: true, ...ADVANCED }) },
    ),
    output: { updated: true },
    example: (random) => ({
      args: { company: random.pick(COMPANIES), stage: random.pick(STAGES), value: random.int(8, 30) * 1000 },
      reasoning_summary: `The notes of today's call with ${customer(random).name} say that the deal has moved.`,
    }),
  },

  merge_contacts: {
    display_name: 'Merge contacts',
    source: 'connector',
    source_slug: 'crm',
    risk: 'medium',
    input_schema: object({
      keep: text('Keep'),
      duplicates: list('Duplicates', object({ id: text('Id'), name: text('Name'), email: text('Email') })),
    }),
    output: { merged: true },
  },

  enrich_accounts: {
    display_name: 'Ask the research agent',
    source: 'a2a',
    source_slug: 'research',
    risk: 'medium',
    input_schema: object({ task: text('Task'), accounts: list('Accounts', text('Account')) }),
    output: { task_state: 'accepted' },
  },
} satisfies Record<string, DemoTool>;
