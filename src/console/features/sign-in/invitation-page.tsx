import { useQuery } from '@tanstack/react-query';
import { Link, useLocation } from 'react-router';
import type { Invited } from '#core/sign-in.ts';
import { codeOf, request } from '#console/data/http.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { Form, Frame } from './frame.tsx';
import { NewPassword } from './new-password.tsx';
import { goToProvider, useEnter, useSignInOptions } from './session.ts';

/** For an invitation's link, and for the one that creates the first owner. */
export function InvitationPage() {
  const token = useLocation().hash.slice(1);
  const invitation = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => request<Invited>('POST', '/auth/invitation', { token }),
  });
  const { data, error } = invitation;

  if (codeOf(error) === 'NOT_FOUND' || codeOf(error) === 'INVALID_REQUEST') {
    return (
      <Frame title="This link no longer works">
        <p className="text-ink-soft">
          It has been used, has expired or was withdrawn. Ask an admin for a new one.
        </p>
        <Link to="/sign-in" className={buttonClass()}>
          Go to sign-in
        </Link>
      </Frame>
    );
  }
  return (
    <Frame title={!data ? 'Countersign' : data.email ? `Join ${data.tenant_name}` : 'Create the owner'}>
      <Loaded query={invitation}>{(invited) => <Acceptance token={token} invited={invited} />}</Loaded>
    </Frame>
  );
}

function Acceptance({ token, invited: { email, role, invited_by } }: { token: string; invited: Invited }) {
  const provider = useSignInOptions().data?.oidc;
  const enter = useEnter();
  const submit = useSubmit(async (typed) => {
    const password = typed.text('password') || undefined;
    const person = { name: typed.text('name'), email: typed.text('email'), password };
    await request('POST', '/auth/invitation/accept', { token, ...person });
    await (password ? enter('/') : goToProvider('/'));
  });

  return (
    <Form verb={email ? 'Join' : 'Create the owner'} submit={submit}>
      <p className="wrap-anywhere text-ink-soft">
        {email
          ? `${invited_by} has invited you, with the ${role} role.`
          : 'The owner can do everything, and invites everyone else.'}
      </p>
      <TextField label="Your name" name="name" autoComplete="name" autoFocus submit={submit} />
      <TextField
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        defaultValue={email ?? ''}
        readOnly={email !== null}
        className="read-only:bg-sunken"
        submit={submit}
      />
      <NewPassword label="Password" provider={provider} submit={submit} />
    </Form>
  );
}
