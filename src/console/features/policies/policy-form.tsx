import type { ChangeEvent, ReactNode } from 'react';
import type { Matrix } from '#api/agents/matrix.ts';
import { MINUTES_PER } from '#core/describe-terms.ts';
import { RISKS } from '#core/risk.ts';
import { APPROVER_ROLES } from '#core/roles.ts';
import { capitalised } from '#core/text/capitalised.ts';
import { noEvent } from '#console/data/live-on.ts';
import { useMe } from '#console/data/me.ts';
import { usePages } from '#console/data/pages.ts';
import { Checkbox, Field, Input, Select } from '#console/ui/field.tsx';
import { SOURCE_LABELS, type Draft, type PolicyFields } from './draft.ts';

interface Props {
  draft: Draft;
  errors: Partial<Record<keyof PolicyFields, string>>;
  onChange: (draft: Draft) => void;
}

const labelled = (values: readonly string[], label: (value: string) => string) =>
  Object.fromEntries(values.map((value) => [value, label(value)]));
const ROLE_LABELS = labelled(
  APPROVER_ROLES,
  (role) => capitalised(role) + (role === 'owner' ? '' : ' or higher'),
);

export function PolicyForm({ draft, errors, onChange }: Props) {
  const share = useMe()?.settings.escalation_share ?? 0;
  const known = usePages<Matrix>('/v1/gates', { limit: 200 }, { liveOn: noEvent }).data;
  const toolNames = known?.items.map(({ name }) => name) ?? [];
  const prefixes = toolNames.flatMap((name) => (name.includes('.') ? name.replace(/[^.]*$/, '*') : []));

  const bind = (key: Exclude<keyof Draft, 'enabled'>) => ({
    value: draft[key],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...draft, [key]: target.value }),
  });
  const choice = (key: Parameters<typeof bind>[0], label: string, options: object, hint?: string) => (
    <Field label={label} hint={hint}>
      {(control) => (
        <Select {...control} {...bind(key)}>
          <Options labels={options} />
        </Select>
      )}
    </Field>
  );
  const literal = { className: 'font-mono', spellCheck: false, autoCapitalize: 'off', autoComplete: 'off' };

  return (
    <>
      <Field label="Name" error={errors.name} hint="Reviewers see it on each request that it pauses.">
        {(control) => <Input {...control} {...bind('name')} required autoComplete="off" />}
      </Field>

      <Group title="Which calls">
        <Field label="Tool pattern" error={errors.tool_pattern} hint="An exact name, prefix.* or *">
          {(control) => (
            <Input {...control} {...bind('tool_pattern')} {...literal} required list="patterns" />
          )}
        </Field>
        <Field label="Agent" error={errors.agent_id} hint="Leave it empty for every agent.">
          {(control) => <Input {...control} {...bind('agent_id')} {...literal} list="agents" />}
        </Field>
        {choice('source', 'Tools from', {
          '': 'Anywhere',
          ...labelled(Object.keys(SOURCE_LABELS), sourceLabel),
        })}
        {choice('min_risk', 'Tools whose risk is', {
          '': 'Any',
          ...labelled(RISKS, (risk) => capitalised(risk) + (risk === 'critical' ? '' : ' or more')),
        })}
        <Suggestions id="patterns" values={['*', ...new Set(prefixes), ...toolNames]} />
        <Suggestions id="agents" values={known?.agent_ids ?? []} />
      </Group>

      <Group title="Who approves">
        <Field
          label="Approvals needed"
          error={errors.required_approvals}
          hint="Each from a different person."
        >
          {(control) => <Input {...control} {...bind('required_approvals')} type="number" min={1} required />}
        </Field>
        {choice('approver_role', 'Approver role', ROLE_LABELS)}
        {choice(
          'risk',
          'Show the risk as',
          { '': 'The tool’s own', ...labelled(RISKS, capitalised) },
          'Never below the tool’s own.',
        )}
      </Group>

      <Group title="How long">
        <Field label="Time to decide" error={errors.sla_minutes}>
          {(control) => (
            <div className="flex gap-2">
              <Input
                {...control}
                {...bind('sla')}
                type="number"
                min={0}
                step="any"
                required
                className="w-0 flex-1"
              />
              <Select aria-label="Unit of time" {...bind('sla_unit')}>
                <Options labels={labelled(Object.keys(MINUTES_PER), (unit) => `${unit}s`)} />
              </Select>
            </div>
          )}
        </Field>
        {choice('on_timeout', 'When time runs out', {
          reject: 'Decline the call',
          cancel_run: 'Cancel the run',
        })}
        {choice(
          'escalate_to_role',
          'Escalate to',
          { '': 'Nobody', ...ROLE_LABELS },
          `Once ${Math.round(share * 100)}% of the time has passed.`,
        )}
      </Group>

      <Checkbox
        label="Enabled"
        checked={draft.enabled}
        onChange={({ target }) => onChange({ ...draft, enabled: target.checked })}
      />
    </>
  );
}

function sourceLabel(source: string): string {
  return capitalised(SOURCE_LABELS[source as keyof typeof SOURCE_LABELS]);
}

function Group({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={title} className="grid gap-x-4 gap-y-3 border-t pt-4 sm:grid-cols-2">
      <h2 className="col-span-full font-semibold">{title}</h2>
      {children}
    </div>
  );
}

function Options({ labels }: { labels: object }) {
  return Object.entries(labels).map(([value, label]: [string, string]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

function Suggestions({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      <Options labels={labelled(values, String)} />
    </datalist>
  );
}
