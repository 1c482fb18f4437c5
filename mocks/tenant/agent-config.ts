const ask = (name: string, confirmation_prompt: string, more = {}) => ({
  name,
  hitl_config: { confirmation_prompt, ...more },
});

export const AGENT_CONFIG = {
  name: 'Example Co agents (demo)',
  persistent_state: true,
  agents: [
    {
      name: 'support-agent',
      tools: [
        'orders.lookup',
        'tickets.hand_over',
        ask('orders.refund', 'Refund this order?'),
        ask('email.send', 'Send this email?'),
        ask('tickets.close', 'Close this ticket?', { requires_human_approval: true }),
      ],
    },
    {
      name: 'ops-agent',
      tools: [
        ask('deploy.release', 'Deploy this version?'),
        ask('shell.run', 'Run this command?'),
        ask('db.execute', 'Run this statement?', { disable_human_approval: true }),
        ask('write_file', 'Write this file?'),
      ],
    },
    {
      name: 'finance-agent',
      tools: [
        ask('invoices.pay', 'Pay this invoice?'),
        ask('payments.transfer', 'Send this transfer?'),
        ask('ledger.post', 'Post this entry?', { mandate_human_approval: true }),
        ask('email.send', 'Send this email?'),
      ],
    },
    {
      name: 'crm-agent',
      tools: [
        ask('update_deal', 'Update this deal?'),
        ask('merge_contacts', 'Merge these contacts?'),
        ask('enrich_accounts', 'Share these accounts with an outside agent?'),
        { name: 'email.send', hitl_config: { disable_human_approval: true } },
      ],
    },
  ],
};
