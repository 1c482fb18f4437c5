import { Agent, Runner, tool } from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import { createGate } from '#sdk/adapters/openai-agents.ts';
import { gateOptions, nextCalls, TERMS, toolsOf, type Played, type Script } from '../script.ts';

export async function play(script: Script): Promise<Played> {
  let heard: string[] = [];
  const respond = modelResponder(({ request: { input } }) => {
    heard = [input].flat().flatMap((item) => (item.type === 'function_call_result' ? item.output.text : []));
    const calls = nextCalls(script, heard.length);
    if (calls.length === 0) return [assistantMessage('Done.')];
    return calls.map(({ id, name, text }) => functionCall(name, text, { callId: id }));
  });
  const tools = toolsOf(script).map(({ schema, work, ...fields }) =>
    tool({ ...fields, parameters: schema, execute: work }),
  );

  const gate = createGate(gateOptions(script));
  const agent = new Agent({
    name: script.agent,
    model: new ScriptedModel(Array(script.turns.length + 1).fill(respond)),
    tools: gate.tools(tools, TERMS),
  });
  const input = script.resume ? await gate.resume(agent, script.resume) : 'Go';
  const { stream, signal } = script;
  const result = await new Runner({ tracingDisabled: true }).run(agent, input, { stream, signal });
  await result.completed;
  const pause = await gate.suspend(result);
  return pause ? { pause } : { heard };
}
