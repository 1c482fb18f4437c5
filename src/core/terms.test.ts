import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RISKS } from './risk.ts';
import { APPROVER_ROLES } from './roles.ts';
import { mergeTerms, ON_TIMEOUT } from './terms.ts';

const maybe = (scale) => fc.constantFrom(undefined, ...scale);
const policy = fc.record<any>({
  risk: maybe(RISKS),
  required_approvals: fc.integer({ min: 1, max: 4 }),
  approver_role: fc.constantFrom(...APPROVER_ROLES),
  sla_minutes: fc.constantFrom(0.5, 60, 1440, 5000),
  escalate_to_role: maybe(APPROVER_ROLES),
  on_timeout: fc.constantFrom(...ON_TIMEOUT),
});
const own = fc.record({ risk: maybe(RISKS), on_timeout: maybe(ON_TIMEOUT) });

const strictness = (terms) => [
  RISKS.indexOf(terms.risk),
  terms.required_approvals,
  APPROVER_ROLES.indexOf(terms.approver_role),
  -terms.sla_minutes,
  APPROVER_ROLES.indexOf(terms.escalate_to_role),
  ON_TIMEOUT.indexOf(terms.on_timeout),
];

test('one more policy loosens no term, wherever it stands in the list', async () => {
  const holds = fc.property(fc.array(policy, { minLength: 1 }), policy, own, (policies, added, tool) => {
    const before = strictness(mergeTerms(policies, tool));
    const after = mergeTerms([...policies, added], tool);
    strictness(after).forEach((term, index) => expect(term).toBeGreaterThanOrEqual(before[index]));
    expect(mergeTerms([added, ...policies.toReversed()], tool)).toEqual(after);
  });
  await fc.assert(holds, { seed: 1, numRuns: 500 });
});
