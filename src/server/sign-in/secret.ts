import type { Backend } from '#api/backend.ts';
import { newToken } from '../access/tokens.ts';
import { serverDb } from '../tables.ts';

/** Made at the first start and kept in the database, so that every node has the same one with no set-up. */
export function storedSecret(backend: Backend): Promise<string> {
  return backend.write(async (tx) => {
    const db = serverDb(tx.db);
    const stored = await db
      .selectFrom('secrets')
      .selectAll()
      .where('name', '=', 'cookies')
      .executeTakeFirst();
    const secret = stored ?? { name: 'cookies', value: newToken() };
    if (!stored) await db.insertInto('secrets').values(secret).execute();
    return secret.value;
  });
}
