import { createApp } from '#api/app.ts';
import { startBackend } from '#api/backend.ts';
import { createTenant } from '#api/tenants/tenants.ts';
import type { Principal } from '#core/principal.ts';
import { nodeSchemaChecker } from '#server/schema-checker.ts';
import { openSqlite } from '#server/sqlite.ts';

const tenant_id = 'terminal';
const AGENT: Principal = { id: 'agent', person_id: 'agent', name: 'The agent', role: 'agent', tenant_id };
const PERSON: Principal = { id: 'terminal', person_id: 'terminal', name: 'You', role: 'owner', tenant_id };

/** The whole API in this process's memory. It listens on no port. The key `person` decides. */
export async function startLocalBackend() {
  const backend = await startBackend({
    database: openSqlite(':memory:'),
    checkArguments: nodeSchemaChecker(),
  });
  await backend.write((tx) => createTenant(tx.db, tenant_id, 'Terminal'));
  return createApp(backend, {
    kind: 'embedded',
    members: async () => [PERSON],
    authenticate: ({ req }) => (req.header('Authorization') === 'Bearer person' ? PERSON : AGENT),
  });
}
