import { useSearchParams } from 'react-router';
import { request } from '#console/data/http.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { Form, Frame } from './frame.tsx';
import { goToProvider, ownPathOr, useEnter, useSignInOptions } from './session.ts';

const NO_MEMBER = 'That account is not a member here. Ask an admin for an invitation.';

/** By Better Auth's code. The code itself is never shown, since anyone can write it into a link. */
const PROVIDER_FAILURES = new Map([
  ['signup_disabled', NO_MEMBER],
  ['unable_to_create_session', NO_MEMBER],
  ['unable_to_link_account', NO_MEMBER],
  ['account_not_linked', 'The identity provider has not verified that account’s email address.'],
]);

export function SignInPage() {
  const [params] = useSearchParams();
  const [next, failure] = [ownPathOr(params.get('next')), params.get('error')];
  const enter = useEnter();
  const withProvider = useSubmit(() => goToProvider(next));
  const submit = useSubmit(async (typed) => {
    await request('POST', '/auth/sign-in', { email: typed.text('email'), password: typed.text('password') });
    await enter(next);
  });

  return (
    <Frame title="Sign in to Countersign">
      <Loaded query={useSignInOptions()}>
        {({ oidc, has_owner }) => (
          <>
            {!has_owner && (
              <Notice tone="accent">
                This server has no owner yet. To create one, open the link that it printed when it started.
              </Notice>
            )}
            {failure && (
              <Notice tone="danger">
                {PROVIDER_FAILURES.get(failure) ?? 'Signing in with the identity provider failed. Try again.'}
              </Notice>
            )}
            {oidc && (
              <>
                <Form verb={`Continue with ${oidc}`} submit={withProvider} />
                <p className="flex items-center gap-3 text-xs text-ink-faint before:flex-1 before:border-t after:flex-1 after:border-t">
                  or
                </p>
              </>
            )}
            <Form verb="Sign in" submit={submit} secondary={oidc !== null}>
              <TextField
                label="Email"
                name="email"
                type="email"
                autoComplete="username"
                autoFocus={!oidc}
                submit={submit}
              />
              <TextField
                label="Password"
                name="password"
                type="password"
                autoComplete="current-password"
                hint="Forgotten it? Whoever runs this server can set a new one."
                submit={submit}
              />
            </Form>
          </>
        )}
      </Loaded>
    </Frame>
  );
}
