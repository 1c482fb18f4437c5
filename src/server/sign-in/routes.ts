import { Hono, type Context } from 'hono';
import { getCookie } from 'hono/cookie';
import * as z from 'zod';
import { checked, parseBody, readText } from '#api/http/input.ts';
import { jsonResponse } from '#api/http/respond.ts';
import type { Host } from '#api/http/route.ts';
import { found, refuse } from '#api/refused.ts';
import { getTenant } from '#api/tenants/tenants.ts';
import { nameField } from '#core/fields.ts';
import { isOwnPath, PASSWORD_LENGTH, type Invited, type SignInOptions } from '#core/sign-in.ts';
import { hasOwner, openInvitation } from '../access/invitations.ts';
import { addMember, emailField, membersOf, setPassword } from '../access/members.ts';
import { addressOf, requireOwnOrigin } from '../http/origin.ts';
import type { Site } from '../site.ts';
import { limitAttempts } from './attempts.ts';
import type { Auth } from './better-auth.ts';
import { SESSION_COOKIE, tokenIn } from './cookie.ts';
import { hashPassword, passwordField } from './passwords.ts';

const typedPassword = z.string().max(PASSWORD_LENGTH.max);
const token = z.string().trim().max(100);
const ownPath = z.string().max(2000).refine(isOwnPath, 'Must be a path of this site');

const acceptanceSchema = z.strictObject({
  token,
  name: z.string().trim().pipe(nameField),
  email: emailField.optional(),
  password: passwordField.optional(),
});

/** What a browser uses before it has a session, and to end one. */
export function signInRoutes(site: Site, host: Host): Hono {
  const { backend, settings } = site;
  const app = new Hono();
  // Loaded at the first sign-in: it is the server's largest library, and agents never need it.
  let loading: Promise<Auth> | undefined;
  const auth = () => (loading ??= import('./better-auth.ts').then(({ createAuth }) => createAuth(site)));

  function post<Body>(
    path: string,
    schema: z.ZodType<Body>,
    handle: (body: Body, context: Context) => Promise<Response>,
  ) {
    app.post(path, async (context) => {
      // Browsers always name the origin of a POST. A script with no cookie can forge nothing.
      if (context.req.header('Origin') || context.req.header('Cookie')) requireOwnOrigin(context, site);
      return handle(checked(schema, parseBody(await readText(context))), context);
    });
  }

  /** `response`, with the cookies that Better Auth has set. */
  function withCookies({ req }: Context, from: Response, response = answer({})): Response {
    const overTls = (req.header('Origin') ?? site.url).startsWith('https:');
    for (const cookie of from.headers.getSetCookie())
      response.headers.append('Set-Cookie', overTls ? `${cookie}; Secure` : cookie);
    return response;
  }

  const answer = (value: object) => jsonResponse(value, 200, backend.now());

  async function signIn(body: { email: string; password: string }): Promise<Response> {
    const result = await (await auth()).api.signInEmail({ body, asResponse: true });
    return result.ok ? result : refuse('UNAUTHENTICATED', 'The email or the password is wrong.');
  }

  app.get('/options', async () =>
    answer({
      oidc: settings.OIDC_ISSUER ? settings.OIDC_NAME : null,
      has_owner: await hasOwner(backend.db),
    } satisfies SignInOptions),
  );

  post('/sign-in', z.strictObject({ email: emailField, password: typedPassword }), async (body, context) =>
    withCookies(
      context,
      await limitAttempts(backend, body.email, addressOf(context, site), () => signIn(body)),
    ),
  );

  post('/sign-out', z.strictObject({}), async (_body, context) =>
    withCookies(
      context,
      await (await auth()).api.signOut({ headers: context.req.raw.headers, asResponse: true }),
    ),
  );

  post(
    '/password',
    z.strictObject({ current: typedPassword, password: passwordField }),
    async (body, context) => {
      const caller = await host.authenticate(context);
      const query = membersOf(backend, caller.tenant_id).selectAll().where('id', '=', caller.id);
      const member = found(await query.executeTakeFirst(), 'member', caller.id);
      await limitAttempts(backend, member.email, addressOf(context, site), async () => {
        const check = {
          body: { password: body.current },
          headers: context.req.raw.headers,
          asResponse: true,
        } as const;
        if (!(await (await auth()).api.verifyPassword(check)).ok)
          refuse('FORBIDDEN', 'The current password is wrong.');
      });
      const hash = await hashPassword(body.password);
      const own = tokenIn(getCookie(context, SESSION_COOKIE) ?? '', site.secret);
      await backend.write((tx) => setPassword(tx, caller, member, hash, own));
      return answer({});
    },
  );

  post('/invitation', z.strictObject({ token }), async (body) => {
    const { email, role, tenant_id, created_by_name } = await openInvitation(
      backend.db,
      body.token,
      backend.now(),
    );
    const { name } = await getTenant(backend.db, tenant_id);
    return answer({ email, role, tenant_name: name, invited_by: created_by_name } satisfies Invited);
  });

  post('/invitation/accept', acceptanceSchema, async ({ password, ...body }, context) => {
    if (!password && !settings.OIDC_ISSUER) refuse('INVALID_REQUEST', 'Choose a password.');
    // Hashing is slow, so a stranger must not get that far.
    await openInvitation(backend.db, body.token, backend.now());
    const hash = password && (await hashPassword(password));
    const { email } = await backend.write(async (tx) => {
      const { tenant_id, role, email } = await openInvitation(tx.db, body.token, tx.now);
      const own = email ?? body.email ?? refuse('INVALID_REQUEST', 'Give your email address.');
      return addMember(tx, { tenant_id, role, email: own, name: body.name }, hash);
    });
    return password ? withCookies(context, await signIn({ email, password })) : answer({});
  });

  if (settings.OIDC_ISSUER) {
    post('/oidc', z.strictObject({ next: ownPath.default('/') }), async ({ next }, context) => {
      const body = {
        provider: 'oidc',
        callbackURL: next,
        errorCallbackURL: '/sign-in',
        disableRedirect: true,
      };
      const result = await (await auth()).api.signInSocial({ body, asResponse: true });
      if (!result.ok) refuse('UNAVAILABLE', 'The identity provider is out of reach.');
      const { url } = (await result.json()) as { url: string };
      return withCookies(context, result, answer({ url }));
    });

    app.get('/callback/oidc', async (context) => {
      const result = await (await auth()).handler(context.req.raw);
      return withCookies(
        context,
        result,
        context.redirect(result.headers.get('Location') ?? '/sign-in?error=failed'),
      );
    });
  }
  return app;
}
