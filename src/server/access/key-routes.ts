import * as z from 'zod';
import { countOf, toPage } from '#api/db/paging.ts';
import { route } from '#api/http/route.ts';
import { keySchema, type ApiKey } from '#core/access.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import { isoTime } from '#core/time.ts';
import type { KeyRow } from '../tables.ts';
import { writeAccess } from './authority.ts';
import { activeKeys, createKey, keyInputSchema, revokeKey } from './keys.ts';

function toKey({ id, name, role, hint, created_by_name, created_at }: KeyRow): ApiKey {
  return { id, name, role, hint, created_by_name, created_at: isoTime(created_at) };
}

export const keyRoutes = [
  route({
    method: 'get',
    path: '/v1/keys',
    summary: 'List the API keys in force, newest first',
    access: 'admin',
    query: pageQuery,
    response: pageOf(keySchema),
    async handle({ backend, principal, query: { limit, cursor } }) {
      const keys = activeKeys(backend).where('tenant_id', '=', principal.tenant_id);
      const rows = await (cursor ? keys.where('id', '<', cursor) : keys)
        .selectAll()
        .orderBy('id', 'desc')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, await countOf(keys), (row) => row.id, toKey);
    },
  }),

  route({
    method: 'post',
    path: '/v1/keys',
    summary: 'Create an API key, which only this answer shows',
    access: 'admin',
    body: keyInputSchema,
    response: keySchema.extend({ key: z.string() }),
    status: 201,
    async handle(call) {
      const { row, key } = await writeAccess(call, (tx) => createKey(tx, call.principal, call.body));
      return { ...toKey(row), key };
    },
  }),

  route({
    method: 'delete',
    path: '/v1/keys/:id',
    summary: 'Revoke an API key, and the keys and invitations made with it',
    access: 'admin',
    response: keySchema,
    handle: (call) => writeAccess(call, (tx) => revokeKey(tx, call.principal, call.params.id)).then(toKey),
  }),
];
