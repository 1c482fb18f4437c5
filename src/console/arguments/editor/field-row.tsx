import type { FieldTemplateProps } from '@rjsf/utils';
import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { valueAt } from '#core/json/pointer.ts';
import { kindOf, type JsonKind } from '#core/json/value.ts';
import { Button } from '#console/ui/button.tsx';
import { Flags } from '../flags.tsx';
import { isBlockText } from '../scalar.tsx';
import { helpText } from '../wording.ts';
import { setKind, setValue } from './draft.ts';
import { useField, type FormState } from './form-context.ts';
import type { FormField } from './form-fields.ts';

const KIND_NAMES: Record<JsonKind, string> = {
  string: 'text',
  number: 'number',
  boolean: 'true/false',
  array: 'list',
  object: 'object',
  null: 'null',
};

// Where the label, the tools and the control go. With room, a field's label is beside it, as in the review.
const LAYOUTS = {
  item: {
    row: 'grid-cols-[1.75rem_minmax(0,1fr)_auto] py-0.5 @xl:grid-cols-[1.75rem_minmax(0,1fr)_7rem] [grid-template-areas:"label_control_tools"]',
    side: 'min-h-8 max-md:min-h-10',
  },
  block: {
    row: 'grid-cols-[1fr_auto] py-1 [grid-template-areas:"label_tools""control_control"]',
    side: 'min-h-7',
  },
  field: {
    row: 'grid-cols-[1fr_auto] py-1.5 [grid-template-areas:"label_tools""control_control"] @xl:grid-cols-[minmax(4rem,1fr)_minmax(0,calc(100cqw-17.5rem))_7rem] @xl:[grid-template-areas:"label_control_tools"]',
    side: 'min-h-7 @xl:min-h-8',
  },
};

export function FieldRow({ id, label, uiSchema, children }: FieldTemplateProps) {
  const form = useField(uiSchema);
  if (!form) return null;
  const { field, errors, draft, change } = form;
  const step = field.path.at(-1);
  if (step === undefined) return children;
  const isGroup = field.widget === 'group';
  const inline = typeof step === 'number' && !isGroup;
  const help = typeof step === 'string' && field.place.help;
  const Label = isGroup ? 'span' : 'label';
  const list = field.path.at(-2);
  const hasMembers = isGroup && field.value !== undefined && field.value !== null;
  // By the text that it started with, so that a control does not jump while it is typed in.
  const isBlock = hasMembers || isBlockText(valueAt(draft.base, field.path) ?? null);
  const layout = LAYOUTS[inline ? 'item' : isBlock ? 'block' : 'field'];

  return (
    <div data-field-path={field.pointer} className={clsx('grid items-start gap-x-1.5', layout.row)}>
      <div
        className={clsx(
          'flex min-w-0 flex-wrap content-center items-baseline gap-x-1.5 wrap-anywhere [grid-area:label]',
          layout.side,
        )}
      >
        <Label
          id={`${id}-label`}
          htmlFor={isGroup ? undefined : id}
          className={clsx(
            'relative',
            typeof step === 'number' ? 'text-xs whitespace-nowrap text-ink-faint' : 'font-medium',
          )}
        >
          {inline && typeof list === 'string' && <span className="sr-only">{list} </span>}
          {label}
        </Label>
        {typeof step === 'string' && <Flags parent={field.parent} name={step} />}
        {field.required && !field.place.readonly && <span className="text-xs text-ink-faint">required</span>}
      </div>
      <div className={clsx('flex items-center justify-end [grid-area:tools]', layout.side)}>
        <KindSelect form={form} field={field} labelId={`${id}-label`} />
        {!field.named && !field.pinned && !field.holdsPlace && (
          <Button
            variant="ghost"
            size="sm"
            title="Remove"
            className="relative"
            onClick={() => change(setValue(draft, field.path, undefined))}
          >
            <X />
            <span className="sr-only">Remove {label}</span>
          </Button>
        )}
      </div>
      <div className="flex min-w-0 flex-col [grid-area:control]">
        <div>{children}</div>
        <div
          id={`${id}-notes`}
          className={clsx('text-xs wrap-anywhere', hasMembers ? 'order-first *:mb-1' : '*:mt-1')}
        >
          {errors.map(
            ({ path, message }) =>
              path === field.pointer && (
                <p key={message} className="font-medium text-danger">
                  {message}
                </p>
              ),
          )}
          {help && (
            <p title={help} className="line-clamp-2 text-ink-faint">
              {helpText(help)}
            </p>
          )}
        </div>
      </div>
    </div>
  );
}

/** Where text, `null` and nothing at all are told apart. A list of choices has these among its own. */
function KindSelect({ form, field, labelId }: { form: FormState; field: FormField; labelId: string }) {
  const current = field.value === undefined ? '' : kindOf(field.value);
  const kinds = new Set<JsonKind | ''>([...field.allowed.kinds, current]);
  if (field.named && !field.required) kinds.add('');
  if (field.pinned || kinds.size < 2 || (field.widget === 'choice' && field.allowed.closed)) return null;
  return (
    <select
      aria-label="Send as"
      aria-describedby={labelId}
      className="h-6 rounded bg-surface px-1 text-xs text-ink-faint field-sizing-content hover:bg-hover"
      value={current}
      onChange={({ target }) =>
        form.change(setKind(form.draft, field.path, (target.value as JsonKind | '') || undefined))
      }
    >
      {[...kinds].map((kind) => (
        <option key={kind} value={kind}>
          {kind ? KIND_NAMES[kind] : 'not sent'}
        </option>
      ))}
    </select>
  );
}
