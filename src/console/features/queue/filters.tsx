import { useState, type SubmitEvent } from 'react';
import { RISKS } from '#core/risk.ts';
import { oneLine } from '#core/text/invisible.ts';
import { setPreferences, usePreferences } from '#console/data/preferences.ts';
import { useSummary } from '#console/data/summary.ts';
import { RISK_LOOKS } from '#console/ui/approval-badges.tsx';
import { Button } from '#console/ui/button.tsx';
import { Field, Input, Select } from '#console/ui/field.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { useChangeAddress, type Address } from './address.ts';

export function Filters({ address }: { address: Address }) {
  const change = useChangeAddress(address);
  const { agents = [], tools = [] } = useSummary() ?? {};
  const named = (names: string[], chosen: string | undefined) =>
    [...new Set(chosen ? [...names, chosen] : names)].map((name) => [name, oneLine(name, 60)] as const);
  const filters = [
    ['risk', 'Risk', RISKS.toReversed().map((risk) => [risk, RISK_LOOKS[risk].label] as const)],
    ['agent_id', 'Agent', named(agents, address.params.agent_id)],
    ['tool', 'Tool', named(tools, address.params.tool)],
  ] as const;

  return (
    <div className="flex flex-col gap-3 p-2">
      {filters.map(([name, label, choices]) => (
        <Field key={name} label={label}>
          {(control) => (
            <Select
              {...control}
              value={address.params[name] ?? ''}
              onChange={({ target }) => change({ [name]: target.value, in: undefined })}
            >
              <option value="">Any</option>
              {choices.map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </Select>
          )}
        </Field>
      ))}
      {address.search && <SaveView search={address.search} />}
    </div>
  );
}

function SaveView({ search }: { search: string }) {
  const [typed, setTyped] = useState('');
  function save(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const name = typed.trim();
    const others = usePreferences.getState().savedViews.filter((view) => view.name !== name);
    const isStored = setPreferences({ savedViews: [...others, { name, search }] });
    showToast(
      isStored
        ? { kind: 'done', text: `Saved the view “${name}”.` }
        : {
            kind: 'failed',
            text: 'The browser’s storage is full or blocked, so this view lasts until the tab closes.',
          },
    );
    event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
  }
  return (
    <form className="flex items-end gap-2 border-t pt-3" onSubmit={save}>
      <Field label="Save this view as" className="flex-1">
        {(control) => (
          <Input
            {...control}
            required
            pattern=".*\S.*"
            maxLength={40}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
      <Button type="submit">Save</Button>
    </form>
  );
}
