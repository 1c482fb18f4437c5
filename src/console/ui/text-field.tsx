import type { ComponentProps, ReactNode } from 'react';
import type { Submit } from '#console/data/use-submit.ts';
import { Field, Input } from './field.tsx';

interface Props extends ComponentProps<'input'> {
  label: string;
  name: string;
  hint?: ReactNode;
  submit: Submit;
}

/** An input of a plain form, with what the backend found wrong with it. */
export function TextField({ label, hint, submit, ...input }: Props) {
  return (
    <Field label={label} hint={hint} error={submit.errorAt(input.name)}>
      {(control) => <Input required {...control} {...input} />}
    </Field>
  );
}
