import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { Countersign } from '../sdk.ts';

/** An agent's whole life as data, so that any framework, in any process, can play it. */
export interface Script {
  url: string;
  apiKey: string;
  agent: string;
  /** Each tool appends its call to this file. LangGraph keeps its checkpoints beside it. */
  log: string;
  /** What the model asks for, turn by turn. A string is the text of the arguments. */
  turns: [tool: string, args: object | string][][];
  suspend?: boolean;
  /** The run to resume. */
  resume?: string;
  stream?: boolean;
  onPause?: (pause) => unknown;
  signal?: AbortSignal;
}

/** `heard` is the text of each tool result that the model was last given. */
export type Played = { heard: string[]; pause?: undefined } | { heard?: undefined; pause: any };

const SCHEMAS = {
  refund: z.object({ order: z.string(), amount: z.number().max(1e30) }),
  lookup: z.object({ order: z.string() }),
  transfer: z.object({ amount: z.number() }),
  broken: z.object({}),
};
export const TERMS = {
  lookup: { hitl_requirement: 'never' },
  transfer: { require_approval: ({ amount }) => sleep(amount, amount > 10) },
} as const;

export function toolsOf({ log }: Script) {
  return Object.entries(SCHEMAS).map(([name, schema]) => ({
    name,
    description: `The ${name} tool`,
    schema: schema as z.ZodObject,
    work: async (args: object) => {
      if (name === 'broken') throw new Error('The bank is closed');
      appendFileSync(log, `${JSON.stringify([name, args])}\n`);
      return `${name} done`;
    },
  }));
}

export function gateOptions({ url, apiKey, agent, suspend, onPause }: Script) {
  return { client: new Countersign({ url, apiKey, retrySeconds: 0 }), agent, suspend, onPause };
}

/** The model's next calls, once it has had this many results. */
export function nextCalls({ turns }: Script, results: number) {
  let id = 0;
  const numbered = turns.map((turn) =>
    turn.map(([name, args]) => ({
      id: `call_${id++}`,
      name,
      text: typeof args === 'string' ? args : JSON.stringify(args),
    })),
  );
  return numbered.find(([first]) => first.id === `call_${results}`) ?? [];
}
