import type { DecisionRequest } from '#core/approval.ts';
import { scriptOf } from '#mocks/agents/everyday.ts';
import type { Script } from '#mocks/agents/script.ts';
import type { Persona } from '#mocks/host/personas.ts';
import type { AgentId, PlannedCall } from '../catalog.ts';

/** A run of the last day. Most are still waiting when the visitor arrives. */
export interface Story extends Script {
  minutesAgo: number;
  /** What somebody has done about its first approval already. */
  decided?: [Persona, DecisionRequest];
}

export function story(agent: AgentId, minutesAgo: number, call: PlannedCall, more?: Partial<Story>): Story {
  return { ...scriptOf(agent, call), minutesAgo, ...more };
}
