import ipaddr from 'ipaddr.js';
import * as z from 'zod';

const webUrl = z.url({ protocol: /^https?$/, error: 'Must be a URL that begins with http:// or https://' });

const rangeField = z
  .string()
  .refine((text) => ipaddr.isValidCIDR(text) || ipaddr.isValid(text), {
    error: 'Must be addresses or ranges, such as 127.0.0.1,10.0.0.0/8',
  })
  .transform((text) =>
    ipaddr.parseCIDR(text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`),
  );

/** On `smtp://` the mail library would send a password in the clear to a server that offers no STARTTLS. */
function withTlsForPasswords(text: string): string {
  const url = new URL(text);
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  if (url.password && !isLocal && !url.searchParams.has('requireTLS'))
    url.searchParams.set('requireTLS', 'true');
  return url.href;
}

/** Each is read from the variable of its name with `COUNTERSIGN_` before it. */
export const settingsSchema = z.object({
  PUBLIC_URL: webUrl
    .transform((url) => new URL(url))
    .refine((url) => url.pathname === '/', 'Must have no path: the console is served from the root')
    .transform((url) => url.origin)
    .optional(),
  PROXIES: z.coerce.number().int().min(0).optional(),
  SECRET: z.string().min(32).optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error']))
    .default('info'),
  METRICS_TOKEN: z.string().optional(),
  ALLOW_PRIVATE_WEBHOOKS: z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(rangeField))
    .default([]),
  OIDC_ISSUER: webUrl.optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().default('single sign-on'),
  OIDC_TRUST_EMAIL: z.stringbool().default(false),
  SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: 'Must begin with smtp:// or smtps://' })
    .transform(withTlsForPasswords)
    .optional(),
  MAIL_FROM: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

const NEEDED_WITH = [
  ['OIDC_ISSUER', 'OIDC_CLIENT_ID'],
  ['OIDC_CLIENT_ID', 'OIDC_ISSUER'],
  ['SMTP_URL', 'MAIL_FROM'],
] as const;

const variable = (name: PropertyKey | undefined) => `COUNTERSIGN_${String(name)}`;

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.keys(settingsSchema.shape).map((name) => [
    name,
    env[variable(name)]?.trim() || undefined,
  ]);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(given));
  if (error)
    throw new Error(error.issues.map(({ path, message }) => `${variable(path[0])}: ${message}.`).join(' '));
  for (const [name, needed] of NEEDED_WITH) {
    if (data[name] && !data[needed]) throw new Error(`${variable(name)} needs ${variable(needed)} too.`);
  }
  return data;
}
