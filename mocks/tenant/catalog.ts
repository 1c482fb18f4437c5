import type { PolicyInput } from '#core/policy.ts';
import type { CallInput } from '#core/run.ts';
import type { Random } from './random.ts';
import { crmTools, financeTools } from './tools/business.ts';
import type { DemoTool } from './tools/demo-tool.ts';
import { opsTools } from './tools/ops.ts';
import { supportTools } from './tools/support.ts';

export const TOOLS: Record<string, DemoTool> = { ...supportTools, ...opsTools, ...financeTools, ...crmTools };

export type PlannedCall = Omit<CallInput, 'tool_call_id'>;

/** The tools of each agent that pause, take one approval, and have an `example`. */
export const EVERYDAY_TOOLS = {
  'support-agent': ['orders.refund', 'orders.refund', 'email.send'],
  'ops-agent': ['deploy.release', 'shell.run'],
  'finance-agent': ['invoices.pay'],
  'crm-agent': ['update_deal'],
};

export type AgentId = keyof typeof EVERYDAY_TOOLS;

export const AGENT_IDS = Object.keys(EVERYDAY_TOOLS) as AgentId[];

export function exampleCall(tool: string, random: Random): PlannedCall {
  return { tool, args: {}, ...TOOLS[tool]?.example?.(random) };
}

export const POLICIES: PolicyInput[] = [
  { name: 'Refunds', tool_pattern: 'orders.refund', sla_minutes: 480 },
  {
    name: 'Production deploys',
    tool_pattern: 'deploy.*',
    approver_role: 'manager',
    sla_minutes: 240,
    escalate_to_role: 'admin',
  },
  {
    name: 'Two people move money',
    tool_pattern: 'payments.*',
    required_approvals: 2,
    approver_role: 'manager',
    sla_minutes: 720,
  },
  {
    name: 'Database changes',
    agent_id: 'ops-agent',
    tool_pattern: 'db.*',
    approver_role: 'admin',
    sla_minutes: 120,
    on_timeout: 'cancel_run',
  },
  { name: 'Outside agents', tool_pattern: '*', source: 'a2a', risk: 'high', sla_minutes: 2880 },
];
