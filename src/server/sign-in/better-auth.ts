import { betterAuth } from 'better-auth';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { PASSWORD_LENGTH } from '#core/sign-in.ts';
import { DAY, SECOND } from '#core/time.ts';
import type { Settings } from '../settings.ts';
import type { Site } from '../site.ts';
import { serverDb } from '../tables.ts';
import { SESSION_COOKIE } from './cookie.ts';

const SESSION_LIFE = 7 * DAY;
const NO_TOKENS = { accessToken: null, refreshToken: null, idToken: null };

function oidcPlugins({ OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET }: Settings) {
  if (!OIDC_ISSUER || !OIDC_CLIENT_ID) return [];
  const provider = {
    providerId: 'oidc',
    discoveryUrl: `${OIDC_ISSUER.replace(/\/$/, '')}/.well-known/openid-configuration`,
    clientId: OIDC_CLIENT_ID,
    clientSecret: OIDC_CLIENT_SECRET,
    // The method that OpenID Connect makes the default.
    authentication: OIDC_CLIENT_SECRET ? ('basic' as const) : undefined,
    scopes: ['openid', 'email', 'profile'],
    requireIdTokenVerification: true,
    disableSignUp: true,
    disableProviderLogout: true,
  };
  return [genericOAuth({ config: [provider] })];
}

/** None of its endpoints is exposed but the OIDC callback: `routes.ts` calls the few that are needed. */
export function createAuth({ backend, settings, url, secret, log }: Site) {
  const members = serverDb(backend.db).selectFrom('members').select('id');
  return betterAuth({
    baseURL: url,
    basePath: '/auth',
    secret,
    database: { db: backend.db, type: backend.dialect },
    user: { modelName: 'auth_users' },
    session: { modelName: 'auth_sessions', expiresIn: SESSION_LIFE / SECOND, disableSessionRefresh: true },
    verification: { modelName: 'auth_verifications' },
    account: {
      modelName: 'auth_accounts',
      updateAccountOnSignIn: false,
      // Nothing is stored for a visitor who merely starts signing in.
      storeStateStrategy: 'cookie',
      accountLinking: { trustedProviders: settings.OIDC_TRUST_EMAIL ? ['oidc'] : [] },
    },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    plugins: oidcPlugins(settings),
    databaseHooks: {
      // The provider's tokens have no use here, so they are not kept.
      account: { create: { before: async (account) => ({ data: { ...account, ...NO_TOKENS } }) } },
      session: {
        create: {
          before: async ({ userId }) => Boolean(await members.where('id', '=', userId).executeTakeFirst()),
        },
      },
    },
    advanced: {
      cookiePrefix: 'countersign',
      cookies: { session_token: { name: SESSION_COOKIE } },
      // `Secure` is added for each answer, by how the browser reached the server.
      useSecureCookies: false,
      ipAddress: { disableIpTracking: true },
    },
    // Its limiter guards only its own endpoints. `attempts.ts` guards ours.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    onAPIError: { errorURL: '/sign-in' },
    logger: { level: 'error', log: (_level, message) => log.warn({ from: 'better-auth' }, message) },
  });
}

export type Auth = ReturnType<typeof createAuth>;
