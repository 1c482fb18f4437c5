import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addPolicy, claim, commandArbitrary, look, perform, policyArbitrary } from './testing/commands.ts';
import { Oracle, REQUIREMENTS } from './testing/oracle.ts';
import { onEveryStore } from './testing/world.ts';

const { PROPERTY_SEED = 1, PROPERTY_RUNS } = process.env;
const input_schema = { properties: { amount: { minimum: 0 } } };

onEveryStore((world) => {
  async function play(policies: object[], commands: any[]) {
    const scene = { api: await world.newTenant(), oracle: new Oracle() };
    for (const [name, hitl_requirement] of Object.entries(REQUIREMENTS))
      await scene.api.tool(name, { hitl_requirement, input_schema });
    const hitl_config = { disable_human_approval: true };
    await scene.api.agents({ trusted: Object.keys(REQUIREMENTS).map((name) => ({ name, hitl_config })) });
    for (const policy of policies) await addPolicy(scene, policy);

    for (const command of commands) await perform(scene, command);
    for (const call of scene.oracle.calls) await claim(scene, call, ['w1', 'last']);
    await look(scene);
    return scene.oracle.calls;
  }

  test('a gated call is claimed at most once, and only as enough entitled people or a grant approved it', async () => {
    const calls = [];
    const holds = fc.asyncProperty(
      fc.array(policyArbitrary, { minLength: 1, maxLength: 2 }),
      fc.array(commandArbitrary, { maxLength: 150, size: 'max' }),
      async (policies, commands) => void calls.push(...(await play(policies, commands))),
    );
    const numRuns = Number(PROPERTY_RUNS ?? { sqlite: 100, postgres: 30 }[world.backend.dialect]);
    await fc.assert(holds, { seed: Number(PROPERTY_SEED), numRuns, unbiased: true });

    // The sequences must reach the cases that matter, or they would prove nothing.
    const claimed = calls.filter((call) => call.claimId);
    expect(new Set(calls.map((call) => call.status)).size).toBe(8);
    expect(claimed.some((call) => call.byGrant)).toBe(true);
    expect(claimed.some((call) => call.needed > 1)).toBe(true);
    expect(claimed.some((call) => call.revision > 1)).toBe(true);
  }, 600_000);
});
