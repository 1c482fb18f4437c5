import { useEffect, useRef, useState } from 'react';
import { LIMITS } from '#core/limits.ts';
import { formatNumber } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { useCommand } from '#console/data/commands.ts';
import { Button } from '#console/ui/button.tsx';
import { Field, Textarea } from '#console/ui/field.tsx';
import { KeyHint, MOD_KEY } from '#console/ui/kbd.tsx';

const WORDS = {
  reject: { label: 'Reason (optional)', hint: 'The tool does not run. The agent is told why.' },
  respond: { label: 'Your response', hint: 'The tool does not run. The agent gets this as guidance.' },
};

interface Props {
  action: 'reject' | 'respond';
  value: string;
  submitLabel: string;
  /** Reasons to reuse with one click. */
  suggestions?: string[];
  /** It takes the focus whenever this goes up. */
  focusRequests: number;
  onChange: (value: string) => void;
  onSubmit: (feedback: string | undefined) => void;
  onCancel: () => void;
}

export function FeedbackForm({ action, value, suggestions = [], focusRequests, onChange, ...props }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (focusRequests === 0) return;
    box.current?.focus();
    box.current?.setSelectionRange(LIMITS.textLength, LIMITS.textLength);
  }, [focusRequests]);

  const [triedBlank, setTriedBlank] = useState(false);
  const isBlank = value.trim() === '';
  const error =
    value.length > LIMITS.textLength
      ? `This is longer than the limit of ${formatNumber(LIMITS.textLength)} characters.`
      : undefined;
  function submit() {
    const missing = action === 'respond' && isBlank;
    setTriedBlank(missing);
    if (missing || error) box.current?.focus();
    else props.onSubmit(isBlank ? undefined : value);
  }
  useCommand('submit', submit);
  useCommand('back', props.onCancel);

  return (
    <div className="flex w-full flex-col gap-2">
      <Field {...WORDS[action]} error={triedBlank && isBlank ? 'Write a response first.' : error}>
        {(control) => (
          <Textarea
            {...control}
            ref={box}
            className="field-sizing-content max-h-48 min-h-16 resize-none"
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        )}
      </Field>
      {action === 'reject' && suggestions.length > 0 && (
        <div role="group" aria-label="Recent reasons" className="flex flex-wrap gap-1.5">
          {suggestions.map((reason) => (
            <Button
              key={reason}
              size="sm"
              className="max-w-full rounded-full! px-2.5! font-normal!"
              onClick={() => {
                onChange(isBlank ? reason : `${value}\n${reason}`);
                box.current?.focus();
              }}
            >
              <span className="truncate">{oneLine(reason, 70)}</span>
            </Button>
          ))}
        </div>
      )}
      <div className="flex gap-2">
        <Button variant={action === 'reject' ? 'danger' : 'primary'} onClick={submit}>
          {props.submitLabel}
          <KeyHint keys={`${MOD_KEY} ↵`} />
        </Button>
        <Button onClick={props.onCancel}>
          Back
          <KeyHint keys="Esc" />
        </Button>
      </div>
    </div>
  );
}
