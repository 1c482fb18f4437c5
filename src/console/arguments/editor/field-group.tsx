import type { ObjectFieldTemplateProps } from '@rjsf/utils';
import { clsx } from 'clsx';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { toPointer } from '#core/json/pointer.ts';
import { isObject } from '#core/json/value.ts';
import { counted } from '#core/text/counted.ts';
import { Button } from '#console/ui/button.tsx';
import { Input } from '#console/ui/field.tsx';
import { ShowMore } from '../show-more.tsx';
import { notSent } from '../wording.ts';
import { allowedAt } from './allowed.ts';
import { setKind, setValue } from './draft.ts';
import { useField, type FormState } from './form-context.ts';
import type { FormField } from './form-fields.ts';
import { VERBATIM } from './widgets.tsx';

const PAGE = 100;

/** An object or a list. */
export function FieldGroup({ properties, uiSchema }: ObjectFieldTemplateProps) {
  const form = useField(uiSchema);
  if (!form) return null;
  const { field, draft, change, open } = form;
  const { value, place, left, members, pointer } = field;
  const nextItem = place.member(Array.isArray(value) ? value.length : 0);
  const takesKeys =
    place.keyword('patternProperties') !== undefined ||
    (place.keyword('additionalProperties') ?? place.keys.size === 0) !== false;

  if (value === undefined || value === null) {
    return (
      <div className="flex min-h-8 items-center gap-2">
        <i className="min-w-0 wrap-anywhere text-ink-faint">{value === null ? 'null' : notSent(place)}</i>
        {!place.readonly && (
          <AddButton onClick={() => change(setKind(draft, field.path, field.kind))}>Add</AddButton>
        )}
      </div>
    );
  }
  return (
    <div className={clsx(pointer && 'ml-0.5 border-l-2 pl-3')}>
      {properties.map(({ content }) => content)}
      <div className="flex flex-wrap items-center gap-x-3">
        {pointer && Object.keys(value).length === 0 && (
          <i className="text-ink-faint">empty {Array.isArray(value) ? 'list' : 'object'}</i>
        )}
        {left.more + left.advanced > 0 && (
          <ShowMore onClick={() => open(pointer, members.length + PAGE)}>
            {left.more > 0
              ? `Show more (${counted(left.more, Array.isArray(value) ? 'more item' : 'more field')})`
              : `Advanced (${left.advanced})`}
          </ShowMore>
        )}
        {left.more === 0 && Array.isArray(value) && !nextItem.readonly && (
          <AddButton onClick={() => addMember(form, field, value.length)}>Add item</AddButton>
        )}
        {left.more === 0 && isObject(value) && takesKeys && !place.readonly && (
          <AddKey
            isTaken={(key) => Object.hasOwn(value, key) || place.member(key).readonly}
            onAdd={(key) => addMember(form, field, key)}
          />
        )}
      </div>
    </div>
  );
}

function addMember({ draft, change, open }: FormState, group: FormField, step: string | number) {
  const { kinds, closed, listed } = allowedAt(group.place.member(step));
  const path = [...group.path, step];
  change(closed ? setValue(draft, path, [...listed.values()][0]) : setKind(draft, path, kinds[0]));
  open(group.pointer, group.members.length + PAGE);
  requestAnimationFrame(() =>
    document
      .querySelector<HTMLElement>(
        `[data-field-path="${CSS.escape(toPointer(path))}"] :is(textarea, input, select[id])`,
      )
      ?.focus(),
  );
}

function AddButton({ children, onClick }: { children: string; onClick: () => void }) {
  return (
    <Button variant="ghost" size="sm" onClick={onClick}>
      <Plus className="size-3.5!" />
      {children}
    </Button>
  );
}

function AddKey({ isTaken, onAdd }: { isTaken: (key: string) => boolean; onAdd: (key: string) => void }) {
  const [key, setKey] = useState<string>();
  if (key === undefined) return <AddButton onClick={() => setKey('')}>Add field</AddButton>;
  const taken = key !== '' && isTaken(key);
  const add = () => {
    if (taken) return;
    if (key) onAdd(key);
    setKey(undefined);
  };
  return (
    <div className="flex flex-wrap items-center gap-2 py-1">
      <Input
        {...VERBATIM}
        autoFocus
        aria-label="New field"
        aria-invalid={taken}
        placeholder="Name"
        className="font-mono"
        value={key}
        onChange={({ target }) => setKey(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.ctrlKey && !event.metaKey && add()}
      />
      <Button onClick={add}>Add</Button>
      {taken && <span className="text-xs text-danger">This name is taken</span>}
    </div>
  );
}
