import http from 'node:http';
import https from 'node:https';
import manifest from '#package.json' with { type: 'json' };
import { resolveAllowed, type Range } from './addresses.ts';

/** Posts JSON and resolves to the status. It follows no redirect, and keeps nothing of the answer's body. */
export async function postJson(
  target: string,
  body: string,
  { headers, allowed, signal }: { headers?: Record<string, string>; allowed: Range[]; signal: AbortSignal },
): Promise<number> {
  const url = new URL(target);
  const addresses = await resolveAllowed(url, allowed);
  const options = {
    method: 'POST',
    headers: {
      ...headers,
      'Content-Type': 'application/json',
      'User-Agent': `Countersign/${manifest.version}`,
    },
    signal,
    autoSelectFamily: true,
    lookup: (_host, _options, answer) => answer(null, addresses),
  } satisfies http.RequestOptions & { autoSelectFamily: true };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, options, (response) => resolve(response.on('error', () => {}).resume().statusCode ?? 0))
      .on('error', reject)
      .end(body);
  });
}
