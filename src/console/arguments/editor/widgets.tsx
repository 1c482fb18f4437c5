import type { WidgetProps } from '@rjsf/utils';
import { useState } from 'react';
import { toPointer, valueAt } from '#core/json/pointer.ts';
import { isNumber, spellingOf, type Json } from '#core/json/value.ts';
import { counted } from '#core/text/counted.ts';
import { markOf, oneLine, splitInvisible } from '#core/text/invisible.ts';
import { Button } from '#console/ui/button.tsx';
import { Input, Select, Textarea } from '#console/ui/field.tsx';
import { Scalar } from '../scalar.tsx';
import { countLines } from '../text-block.tsx';
import { notSent } from '../wording.ts';
import { setTyped, setValue } from './draft.ts';
import { useField } from './form-context.ts';
import { asShown, readNumber, readText } from './read-input.ts';

/** A browser takes a while to lay out a textarea of this size, so it is drawn only when asked for. */
const HEAVY_TEXT = { characters: 100_000, lines: 3000 };
const CONTROL = 'w-full font-mono placeholder:font-sans placeholder:italic read-only:bg-sunken';
export const VERBATIM = { spellCheck: false, autoComplete: 'off', autoCorrect: 'off', autoCapitalize: 'off' };

function useControl({ id, uiSchema }: WidgetProps) {
  const form = useField(uiSchema);
  if (!form) return undefined;
  const { field, draft, errors } = form;
  const started = valueAt(draft.base, field.path);
  return {
    ...form,
    set: (value: Json | undefined) => form.change(setValue(draft, field.path, value)),
    /** Clearing a field that was not sent puts it back as it was. */
    startedUnsent: field.named && started === undefined,
    placeholder: field.value === undefined ? notSent(field.place) : field.value === null ? 'null' : undefined,
    control: {
      id,
      'aria-describedby': `${id}-notes`,
      'aria-required': field.required,
      'aria-invalid': errors.some(({ path }) => path === field.pointer),
    },
  };
}

function TextWidget(props: WidgetProps) {
  const form = useControl(props);
  const text = typeof form?.field.value === 'string' ? form.field.value : '';
  const [heavy] = useState(() => text.length > HEAVY_TEXT.characters || countLines(text) > HEAVY_TEXT.lines);
  const [asked, setAsked] = useState(false);
  if (!form) return null;
  if (heavy && !asked) {
    return (
      <Button onClick={() => setAsked(true)}>Open this text ({counted(text.length, 'character')})</Button>
    );
  }
  const marks = new Set(splitInvisible(text.replace(/\r?\n|\t/g, '')).filter((_, at) => at % 2 === 1));
  const { listed } = form.field.allowed;
  return (
    <>
      <Textarea
        {...form.control}
        {...VERBATIM}
        dir="ltr"
        autoFocus={asked}
        rows={heavy ? 14 : text.split('\n', 14).length}
        className={`${CONTROL} max-h-80 min-h-8 resize-none [tab-size:4] ${heavy ? '' : 'field-sizing-content'}`}
        readOnly={form.field.place.readonly}
        placeholder={form.placeholder ?? 'empty text'}
        value={asShown(text)}
        onChange={({ target: { value } }) =>
          form.set(value === '' && form.startedUnsent ? undefined : readText(text, value))
        }
      />
      {listed.size > 0 && (
        <p className="mt-1 text-xs text-ink-faint">
          For example {oneLine([...listed.keys()].join(', '), 160)}
        </p>
      )}
      {text.includes('\r\n') && <p className="mt-1 text-xs text-ink-faint">Its CRLF line ends are kept.</p>}
      {marks.size > 0 && (
        <p className="mt-1 text-xs text-warn">
          Has invisible characters: {oneLine([...marks].map(markOf).join(', '), 120)}
        </p>
      )}
      {/* A textarea obeys a direction-changing character, and so can show another text than it holds. */}
      {marks.size > 0 && (
        <div className="mt-1 text-xs">
          <Scalar value={text} />
        </div>
      )}
    </>
  );
}

function NumberWidget(props: WidgetProps) {
  const form = useControl(props);
  if (!form) return null;
  const { field, draft } = form;
  const typed = draft.typed.find(({ path }) => toPointer(path) === field.pointer);
  const spelling = isNumber(field.value) ? spellingOf(field.value) : '';
  return (
    // A number input would round, and read `1,5` by the browser's locale.
    <Input
      {...form.control}
      {...VERBATIM}
      className={CONTROL}
      readOnly={field.place.readonly}
      placeholder={form.placeholder}
      value={typed?.text ?? spelling}
      onChange={({ target: { value } }) =>
        value === '' && form.startedUnsent
          ? form.set(undefined)
          : form.change(setTyped(draft, field.path, value, readNumber(value, field.allowed.whole)))
      }
    />
  );
}

function ChoiceWidget(props: WidgetProps) {
  const form = useControl(props);
  if (!form) return null;
  const { value, allowed, place, kind, named, required } = form.field;
  const choices = new Map(allowed.closed ? allowed.listed : kind === 'boolean' ? BOOLEANS : []);
  // The value that would be sent is always among the options, whatever the schema lists.
  if (value !== undefined) choices.set(JSON.stringify(value), value);
  const words = [...choices.values()].every(
    (one) => one === null || (typeof one === 'string' && /^(?!null$)\S(.*\S)?$/.test(one)),
  );
  return (
    <Select
      {...form.control}
      className={`w-full ${value === undefined ? 'text-ink-faint! italic' : 'font-mono'}`}
      disabled={place.readonly}
      value={JSON.stringify(value) ?? ''}
      onChange={({ target }) => form.set(choices.get(target.value))}
    >
      {(value === undefined || (named && !required)) && <option value="">— {notSent(place)}</option>}
      {[...choices].map(([json, one]) => (
        <option key={json} value={json}>
          {oneLine(words && typeof one === 'string' ? one : json, 200)}
        </option>
      ))}
    </Select>
  );
}

const BOOLEANS: [string, Json][] = [
  ['true', true],
  ['false', false],
];

export const WIDGETS = { text: TextWidget, number: NumberWidget, choice: ChoiceWidget };
