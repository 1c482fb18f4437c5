import * as z from 'zod';
import { principalSchema } from '#core/principal.ts';
import { emit } from '../db/transaction.ts';
import { route } from '../http/route.ts';
import { getTenant } from './tenants.ts';

const settingsSchema = z.strictObject({
  /** The share of an SLA after which a policy with `escalate_to_role` escalates. */
  escalation_share: z.number().gt(0).lt(1),
});

const meSchema = principalSchema.extend({
  tenant_name: z.string(),
  host: z.enum(['embedded', 'server']),
  settings: settingsSchema,
});

export type Me = z.infer<typeof meSchema>;

export const tenantRoutes = [
  route({
    method: 'get',
    path: '/v1/me',
    summary: 'Who the caller is',
    access: 'anyone',
    response: meSchema,
    async handle({ backend, principal, host }) {
      const { name, escalation_share } = await getTenant(backend.db, principal.tenant_id);
      return { ...principal, tenant_name: name, host: host.kind, settings: { escalation_share } };
    },
  }),

  route({
    method: 'patch',
    path: '/v1/settings',
    summary: "Change the tenant's settings, for approvals created from now on",
    access: 'admin',
    body: settingsSchema,
    response: settingsSchema,
    handle: ({ backend, principal, body }) =>
      backend.write(async (tx) => {
        await tx.db.updateTable('tenants').set(body).where('id', '=', principal.tenant_id).execute();
        emit(tx, principal.tenant_id, { action: 'settings.updated', by: principal, data: body });
        return body;
      }),
  }),
];
