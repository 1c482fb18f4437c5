import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkConfig, parseConfig } from './check.ts';

const CONFIG = `name: Helpdesk
persistent_state: true
entry_point: helper
agents:
  - name: helper
    agent_type: react
    tool_choice: auto
    retry: { on_timeout: again, timeout: 5 }
    tools:
      - kb_search
      - name: ticket_close
        tool_type: close
        hitl_config:
          requires_human_approval: true
triggers: [{ type: schedule, agent: helper, cron: '0 8 * * *' }]
`;

const TOOLS = [
  { name: 'kb_search', tool_type: 'kb_search', hitl_config: {} },
  { name: 'ticket_close', tool_type: 'close', hitl_config: { requires_human_approval: true } },
];

function check(text: string) {
  const parsed = parseConfig(text);
  const { errors, warnings } = Array.isArray(parsed) ? { errors: parsed, warnings: [] } : checkConfig(parsed);
  const brief = (findings) => findings.map(({ line, message }) => `${line}: ${message}`);
  return { errors: brief(errors), warnings: brief(warnings), tools: parsed.config?.agents[0]?.tools };
}

test.each(
  Object.entries({
    YAML: CONFIG,
    'a BOM and CRLF': `\uFEFF${CONFIG.replaceAll('\n', '\r\n')}`,
    'carriage returns alone': CONFIG.replaceAll('\n', '\r'),
    'a no-break space in a text': CONFIG.replace('Helpdesk', 'Help\u00A0desk'),
    'JSON indented with tabs': JSON.stringify(parse(CONFIG), null, '\t'),
    'a padded name': CONFIG.replace('name: ticket_close', 'name: " ticket_close "'),
    'an alias': `x: &gate { requires_human_approval: true }\n${CONFIG.replace('requires_human_approval: true', '*gate')}`,
    'a merge': `x: &gate { requires_human_approval: true }\n${CONFIG.replace('requires_human_approval: true', '<<: *gate')}`,
  }),
)('reads %s', (_form, text) => {
  expect(check(text)).toEqual({ errors: [], warnings: [], tools: TOOLS });
});

test.each([
  ['name: Helpdesk', '```yaml\nname: Helpdesk', /^1: .*Markdown code fence/],
  ['name: Helpdesk', '// Ours\nname: Helpdesk', /^1: JSON has no comments/],
  ['state: true', 'state:\u00A0true', /^2: .*no-break/],
  ['entry_point: helper', 'policies:\n\u00A0\u00A0- name: Lost', /^4: .*no-break/],
  ['name: ticket_close', 'name: ""', /^11: "name" must not be empty/],
  ['requires_human', 'require_human', /^14: Unknown key.*"requires_human_approval"\?/],
  ['requires_human_approval: true', 'prompt_confirmation: x', /^14: .*"confirmation_prompt"\?/],
  ['approval: true', 'approval: yes', /^14: .*true or false, not the text "yes"/],
  ['approval: true', 'approval:', /^14: .*true or false/],
  ['requires_human_approval: true', 'on_timeout: approve', /^14: .*reject, cancel_run/],
  ['          requires', '        requires', /^14: .*belongs under a tool's "hitl_config"/],
  ['agent_type: react', 'mandate_human_approval: true', /^6: .*belongs under/],
  ['agent_type: react', 'on_timeout: reject', /^6: .*belongs under/],
  ['agent_type: react', 'hitl_config: {}', /^6: .*belongs on one of/],
  ['tool_type: close', 'needsApproval: true', /^12: .*_human_approval"/],
  ['tool_type: close', 'hitl_requirement: mandatory', /^12: .*top-level "tools"/],
  ['hitl_config', 'hitl', /^13: .*"hitl_config"/],
  ['hitl_config', 'hitlConfig', /^13: .*"hitl_config"/],
  ['hitl_config', 'config', /^14: .*belongs under/],
  ['    tools', '    toosl', /^9: .*"tools"\?/],
  ['agents', 'agent', /^4: .*"agents"\?/],
  ['entry_point: helper', 'polices: []', /^3: .*"policies"\?/],
  ['entry_point: helper', 'policies: [{ name: A, tool_pattern: x, sla: 5 }]', /^3: Unknown key "sla"/],
  ['entry_point: helper', 'policies: [{ name: A, tool_pattern: * }]', /^3: /],
  ['entry_point: helper', 'tools: [{ name: "workflow:gate", input_schema: {} }]', /^3: .*built in/],
  ['entry_point: helper', 'loop: &a [*a]', /^3: No finished anchor/],
  ['entry_point: helper', `deep: ${'['.repeat(200)}${']'.repeat(200)}`, /^3: Nested deeper/],
  ['entry_point: helper', '---', /^3: A second document/],
  ['tool_type: close', 'hitl_config: {}', /^13: "hitl_config" appears twice/],
  ['- kb_search', '- ticket_close', /^11: "ticket_close" is listed twice/],
  ['- name: ticket_close', '- id: ticket_close', /^11: "name" is missing/],
  ['persistent_state: true', 'x: 1', /^11: Set "persistent_state: true".*: ticket_close\.$/],
  [CONFIG, '', /^1: The config has no/],
  [CONFIG, '- a', /^1: The config must be a mapping/],
])('refuses %j written as %j', (from, to, error) => {
  expect(check(CONFIG.replace(from, to)).errors).toEqual([expect.stringMatching(error)]);
});

test('refuses a file that is within its size, but would take gigabytes to parse', () => {
  expect(check(`a: [${'1,'.repeat(1_000_000)}]`).errors).toEqual([expect.stringMatching(/limit of 250,000/)]);
});

test('names the limit of nesting where the parser itself gives up', () => {
  expect(check('['.repeat(10_000)).errors).toEqual(['1: Nested deeper than the limit of 64 levels.']);
});

test('warns of ignored settings and of a trigger on a mandatory tool', () => {
  const text = `${CONFIG.replace('requires_', 'disable_')}tools: [{ name: close, input_schema: {}, hitl_requirement: mandatory }]`;
  expect(check(text).warnings).toEqual([
    '11: ticket_close: opt-out ignored: the tool is mandatory.',
    expect.stringMatching(/^15: This schedule trigger starts helper.*ticket_close/),
  ]);
});

test('no slip in a key or in its indentation drops a gate', async () => {
  const keys = [...CONFIG.matchAll(/^[ -]*\w+:/gm)].flatMap(({ index, 0: key }) =>
    Array.from(key, (_char, offset) => index + offset),
  );
  await fc.assert(
    fc.property(
      fc.constantFrom(...keys),
      fc.constantFrom('', 'x', ' ', '  ', '_', 'S'),
      fc.nat(2),
      (at, typed, cut) => {
        const { errors, tools } = check(CONFIG.slice(0, at) + typed + CONFIG.slice(at + cut));
        if (errors.length === 0) expect(tools.at(-1).hitl_config).toEqual(TOOLS[1].hitl_config);
      },
    ),
    { seed: 6, numRuns: 600 },
  );
});
