import type { Policy } from './policy.ts';
import { atLeast, rankOf, type ApproverRole, type Role } from './roles.ts';
import { counted } from './text/counted.ts';

interface Facts {
  matchesATool: boolean;
  agentIds: ReadonlySet<string>;
  members: { role: Role }[];
}

/** What makes a valid policy do less, or block more, than its author means. */
export function policyWarnings(
  policy: Omit<Policy, 'id'>,
  { matchesATool, agentIds, members }: Facts,
): string[] {
  const { agent_id, required_approvals, approver_role, escalate_to_role } = policy;

  function shortage(role: ApproverRole): string | false {
    const holders = members.filter((member) => atLeast(member.role, role)).length;
    const who =
      holders === 0 ? 'nobody holds' : holders === 1 ? 'only 1 person holds' : `only ${holders} people hold`;
    const needed = counted(required_approvals, 'approval');
    return holders < required_approvals && `needs ${needed}, but ${who} the ${role} role or higher.`;
  }

  const escalates = escalate_to_role && rankOf(escalate_to_role) > rankOf(approver_role);
  const short = shortage(approver_role);
  const shortLater = escalates && !short && shortage(escalate_to_role);
  return [
    !matchesATool && 'It matches no known tool.',
    agent_id && !agentIds.has(agent_id) && `No agent named ${agent_id} has a config or has started a run.`,
    short && `It ${short}`,
    shortLater && `Once escalated it ${shortLater}`,
    escalate_to_role &&
      !escalates &&
      `Escalating to ${escalate_to_role} only notifies: it is not above ${approver_role}.`,
  ].filter((warning) => typeof warning === 'string');
}
