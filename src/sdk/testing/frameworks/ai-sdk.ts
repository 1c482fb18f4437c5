import {
  generateText,
  simulateStreamingMiddleware,
  stepCountIs,
  streamText,
  tool,
  wrapLanguageModel,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { createGate } from '#sdk/adapters/ai-sdk.ts';
import { gateOptions, nextCalls, TERMS, toolsOf, type Played, type Script } from '../script.ts';

export async function play(script: Script): Promise<Played> {
  let heard: string[] = [];
  const model = new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      heard = prompt.flatMap((m) => (m.role === 'tool' ? m.content.map((part) => part.output.value) : []));
      const calls = nextCalls(script, heard.length);
      return {
        content: [
          { type: 'text', text: calls.length > 0 ? 'The customer asked for it.' : 'Done.' },
          ...calls.map(({ id, name, text }) => ({
            type: 'tool-call',
            toolCallId: id,
            toolName: name,
            input: text,
          })),
        ],
        finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop', raw: undefined },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const tools = Object.fromEntries(
    toolsOf(script).map(({ name, description, schema, work }) => [
      name,
      tool({ description, inputSchema: schema, execute: work }),
    ]),
  );

  const gate = createGate(gateOptions(script));
  const settings = {
    ...gate.settings(tools, TERMS),
    model: wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() }),
    stopWhen: stepCountIs(10),
    abortSignal: script.signal,
    messages: script.resume ? await gate.resume(script.resume) : [{ role: 'user', content: 'Go' }],
  };
  const pause = await gate.suspend(script.stream ? streamText(settings) : await generateText(settings));
  return pause ? { pause } : { heard };
}
