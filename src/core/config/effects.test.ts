import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { askGate, gateInput, NO_GOVERNANCE } from '../governance.ts';
import { gateChanges, withConfig } from './effects.ts';
import { readShape } from './shape.ts';

const TOOLS = ['a.x', 'a.y', 'z'];
const some = <T>(...values: T[]) => fc.constantFrom(...values);
const named = (item: fc.Arbitrary<{ name: string }>) =>
  fc.uniqueArray(item, { selector: ({ name }) => name, maxLength: 3 });

const configs = fc
  .record({
    tools: named(
      fc.record({
        name: some(...TOOLS),
        input_schema: some({}),
        hitl_requirement: some('never', 'default_on'),
        risk: some('low', 'high'),
        source_slug: some(undefined, 'a'),
      }),
    ),
    policies: named(
      fc.record({
        name: some('p', 'q', 'r'),
        tool_pattern: some('*', 'a.*', 'z'),
        agent_id: some(null, 'one', 'two'),
        min_risk: some(null, 'high'),
        required_approvals: some(1, 2),
        enabled: fc.boolean(),
      }),
    ),
    agents: named(
      fc.record({
        name: some('one', 'three'),
        tools: named(
          fc.record({
            name: some(...TOOLS),
            tool_type: some(null, 'z'),
            hitl_config: some({}, { disable_human_approval: true }, { requires_human_approval: true }),
          }),
        ),
      }),
    ),
  })
  .map((config) => readShape(config as any).config);

test('no gate changes without the preview saying so', async () => {
  const property = fc.property(configs, configs, (first, second) => {
    const before = withConfig(NO_GOVERNANCE, first);
    const after = withConfig(before, second);
    const changes = gateChanges(before, after);
    const isKnown = (name: string) =>
      after.tools.has(name) || after.policies.some((policy) => policy.tool_pattern === name);
    for (const agent of ['one', 'two', 'three', 'stranger']) {
      for (const tool of TOOLS.filter(isKnown)) {
        const [was, now] = [before, after].map((governance) => {
          const { source, terms } = askGate(gateInput(governance, agent, tool));
          return { source, terms };
        });
        if (JSON.stringify(was) === JSON.stringify(now)) continue;
        const told = (id: string | null) =>
          changes.find((change) => change.agent_id === id && change.tool === tool);
        expect(told(agent) ?? told(null)).toMatchObject({ before: was, after: now });
      }
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
