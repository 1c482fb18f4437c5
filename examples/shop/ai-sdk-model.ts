import { MockLanguageModelV4 } from 'ai/test';
import { PROPOSED } from './shop.ts';

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Stands in for a real model: it asks for a refund, and then repeats what it heard back. */
export const model = new MockLanguageModelV4({
  async doGenerate({ prompt }) {
    const last = prompt.at(-1);
    const result =
      last?.role === 'tool' ? last.content.find((part) => part.type === 'tool-result') : undefined;
    const heard = result && 'value' in result.output && JSON.stringify(result.output.value);
    return {
      content: heard
        ? [{ type: 'text', text: `I was told: ${heard}` }]
        : [{ type: 'tool-call', toolCallId: 'call_1', toolName: 'refund', input: JSON.stringify(PROPOSED) }],
      finishReason: { unified: heard ? 'stop' : 'tool-calls', raw: undefined },
      usage,
      warnings: [],
    };
  },
});
