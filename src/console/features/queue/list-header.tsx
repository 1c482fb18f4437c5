import { counted } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { TickAll } from '#console/ui/tick-all.tsx';
import { GROUPINGS, useChangeAddress, type Address } from './address.ts';
import { clearSelection, useSelection } from './bulk/selection.ts';

const PENDING_SORTS = { urgent: 'Most urgent', risk: 'Highest risk', newest: 'Newest', oldest: 'Oldest' };
const DECIDED_SORTS = { decided: 'Last decided', newest: 'Newest', oldest: 'Oldest' };

interface Props {
  address: Address;
  total: number | undefined;
  noun?: string;
  onSelectAll?: () => void;
}

export function ListHeader({ address, total, noun = 'request', onSelectAll }: Props) {
  const change = useChangeAddress(address);
  const { isHistory, groupBy } = address;
  const selected = useSelection(({ chosen }) => chosen.size);
  const group = (by: string | undefined) => change({ group: by, in: undefined });
  useCommand('group', !isHistory && (() => group(groupBy ? undefined : 'tool')));

  return (
    <div className="flex h-9 shrink-0 items-center gap-1 border-b pr-1.5 text-xs text-ink-faint">
      {onSelectAll && (
        <label className="-mr-1 flex h-full w-10 cursor-pointer items-center justify-center pl-1">
          <TickAll
            label="Select all that match"
            className="size-3.5 max-md:size-4"
            ticked={selected}
            total={total ?? 0}
            onTick={onSelectAll}
            onUntick={clearSelection}
          />
        </label>
      )}
      <span data-total={total} className="mr-auto whitespace-nowrap first:pl-4">
        {total !== undefined && counted(total, noun)}
      </span>
      {!groupBy && (
        <Choice
          label="Sort"
          choices={isHistory ? DECIDED_SORTS : PENDING_SORTS}
          value={address.sort}
          onChange={(sort) => change({ sort })}
        />
      )}
      {!isHistory && (
        <Choice
          label="Group"
          choices={{
            '': 'No groups',
            ...Object.fromEntries(
              Object.entries(GROUPINGS).map(([by, name]) => [by, `By ${name.toLowerCase()}`]),
            ),
          }}
          value={groupBy}
          onChange={group}
        />
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  /** The first is the default, which stays out of the URL. */
  choices: Record<string, string>;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

function Choice({ label, choices, value, onChange }: ChoiceProps) {
  const [usual] = Object.keys(choices);
  return (
    <select
      aria-label={label}
      className="field-sizing-content h-7 rounded-md bg-surface px-1.5 text-ink-soft hover:bg-hover"
      value={value ?? usual}
      onChange={({ target }) => onChange(target.value === usual ? undefined : target.value)}
    >
      {Object.entries(choices).map(([choice, name]) => (
        <option key={choice} value={choice}>
          {name}
        </option>
      ))}
    </select>
  );
}
