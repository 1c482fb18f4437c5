import { AGENT_IDS, EVERYDAY_TOOLS, exampleCall, type AgentId, type PlannedCall } from '../tenant/catalog.ts';
import type { Random } from '../tenant/random.ts';
import type { Script } from './script.ts';

/** What an agent proposes when its call is turned down. */
function otherRoute({ tool, args }: PlannedCall): PlannedCall {
  if (tool === 'deploy.release') {
    return {
      tool,
      args: { ...args, environment: 'staging' },
      reasoning_summary: 'I will keep this version on staging for now.',
    };
  }
  if (tool === 'shell.run') {
    return {
      tool,
      args: { ...args, command: 'df -h && free -m && uptime' },
      reasoning_summary: 'I will only look at the host, and change nothing.',
    };
  }
  const about = [args.order_id, args.invoice, args.company, args.subject].find(
    (name) => typeof name === 'string',
  );
  return {
    tool: 'email.send',
    args: {
      to: 'team-lead@example.com',
      subject: `A second look, please: ${about ?? tool}`,
      body: `Hi,\n\nI proposed ${tool}, and a reviewer turned it down. Nothing has been changed.\n\nCould you tell me how to go on?`,
    },
    reasoning_summary: 'I will ask the team lead before I try anything else.',
  };
}

export function scriptOf(agent: AgentId, call: PlannedCall): Script {
  return { agent, turns: [[call]], otherwise: otherRoute(call) };
}

export function everydayScript(random: Random, agent = random.pick(AGENT_IDS)): Script {
  return scriptOf(agent, exampleCall(random.pick(EVERYDAY_TOOLS[agent]), random));
}
