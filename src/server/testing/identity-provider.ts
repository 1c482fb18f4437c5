import { generateKeyPairSync } from 'node:crypto';
import Provider from 'oidc-provider';
import { listen } from '../http/listen.ts';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const CLIENT = { client_id: 'countersign', client_secret: 'a secret: with+signs' };
const LIVES = { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 };

/** A real OpenID provider on loopback, at which whoever `person` says signs in without a form. */
export async function startIdentityProvider() {
  const { server, url } = await listen({ host: '127.0.0.1', port: 0 });
  let answer = (_request, response) => response.writeHead(503).end();
  server.on('request', (request, response) => answer(request, response));

  const identityProvider = {
    person: { sub: 'subject-1', email: '', email_verified: true },
    env: {
      COUNTERSIGN_OIDC_ISSUER: url,
      COUNTERSIGN_OIDC_CLIENT_ID: CLIENT.client_id,
      COUNTERSIGN_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      COUNTERSIGN_OIDC_NAME: 'Example ID',
    },
    /** It is down until it is told of the server that uses it. */
    register(siteUrl: string) {
      const provider = new Provider(url, {
        clients: [{ ...CLIENT, redirect_uris: [`${siteUrl}/auth/callback/oidc`] }],
        jwks: { keys: [privateKey.export({ format: 'jwk' })] },
        claims: { email: ['email', 'email_verified'], profile: ['name'] },
        features: { devInteractions: { enabled: false } },
        cookies: { keys: ['for tests'] },
        ttl: LIVES,
        findAccount: (_context, accountId) => ({ accountId, claims: () => identityProvider.person }),
      });
      const serveProtocol = provider.callback();
      answer = async (request, response) => {
        if (!request.url.startsWith('/interaction/')) return serveProtocol(request, response);
        const accountId = identityProvider.person.sub;
        const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
        grant.addOIDCScope('openid email profile');
        const result = { login: { accountId }, consent: { grantId: await grant.save() } };
        return provider.interactionFinished(request, response, result);
      };
    },
    close: () => server.close().closeAllConnections(),
  };
  return identityProvider;
}
