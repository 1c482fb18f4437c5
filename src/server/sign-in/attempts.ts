import ipaddr from 'ipaddr.js';
import type { Backend } from '#api/backend.ts';
import { refuse } from '#api/refused.ts';
import { MINUTE } from '#core/time.ts';
import { hashToken } from '../access/tokens.ts';
import { serverDb } from '../tables.ts';

const WINDOW_MS = 15 * MINUTE;

/** One IPv6 subscriber has a whole /64. */
function networkOf(address: string): string {
  const ip = ipaddr.isValid(address) ? ipaddr.process(address) : address;
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

/**
 * Runs a check of a password, unless too many have failed lately. The tightest limit is on one account from
 * one address, so that a stranger cannot lock its owner out with a few guesses. An attempt is counted before
 * it runs, in the database, so that neither parallel guesses nor more nodes get more tries.
 */
export async function limitAttempts<T>(
  backend: Backend,
  email: string,
  address: string,
  attempt: () => Promise<T>,
): Promise<T> {
  const network = networkOf(address);
  const pair = hashToken(`${email} from ${network}`);
  const limits = new Map([
    [pair, 5],
    [hashToken(email), 50],
    [hashToken(`from ${network}`), 100],
  ]);
  const subjects = [...limits.keys()];

  await backend.write(async (tx) => {
    const db = serverDb(tx.db);
    const counted = await db
      .selectFrom('sign_in_attempts')
      .selectAll()
      .where('subject', 'in', subjects)
      .where('resets_at', '>', tx.now)
      .execute();
    const spent = counted.filter(({ subject, attempts }) => attempts >= (limits.get(subject) ?? 0));
    if (spent.length > 0) {
      const minutes = Math.ceil((Math.max(...spent.map((row) => row.resets_at)) - tx.now) / MINUTE);
      refuse('TOO_MANY_ATTEMPTS', `Too many failed attempts. Try again in ${minutes} min.`);
    }
    const rows = subjects.map((subject) => {
      const { attempts = 0, resets_at = tx.now + WINDOW_MS } =
        counted.find((row) => row.subject === subject) ?? {};
      return { subject, attempts: attempts + 1, resets_at };
    });
    await db.deleteFrom('sign_in_attempts').where('subject', 'in', subjects).execute();
    await db.insertInto('sign_in_attempts').values(rows).execute();
  });

  const result = await attempt();
  await backend.write(async (tx) => {
    const db = serverDb(tx.db);
    await db.deleteFrom('sign_in_attempts').where('subject', '=', pair).execute();
    await db
      .updateTable('sign_in_attempts')
      .set((row) => ({ attempts: row('attempts', '-', 1) }))
      .where('subject', 'in', subjects)
      .execute();
  });
  return result;
}
