import { PASSWORD_LENGTH } from '#core/sign-in.ts';
import type { Submit } from '#console/data/use-submit.ts';
import { TextField } from '#console/ui/text-field.tsx';

/** With a `provider` to sign in through, it may be left empty. */
export function NewPassword({
  label,
  provider,
  submit,
}: {
  label: string;
  provider?: string | null;
  submit: Submit;
}) {
  const orNone = provider ? ` Leave it empty to sign in with ${provider}.` : '';
  return (
    <TextField
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      required={!provider}
      hint={`At least ${PASSWORD_LENGTH.min} characters.${orNone}`}
      submit={submit}
    />
  );
}
