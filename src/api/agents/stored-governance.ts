import QuickLRU from 'quick-lru';
import type { Governance } from '#core/governance.ts';
import type { Tool } from '#core/tool.ts';
import { allDocuments } from '../db/documents.ts';
import type { Db } from '../db/tables.ts';
import { getTenant } from '../tenants/tenants.ts';

export interface StoredGovernance extends Governance {
  tools: ReadonlyMap<string, Tool>;
}

/** Keyed by the governance version, which is never reused. */
const cache = new QuickLRU<string, StoredGovernance>({ maxSize: 4 });

/** All the tools, agents and policies of a tenant. */
export async function loadGovernance(db: Db, tenantId: string): Promise<StoredGovernance> {
  const { governance_version } = await getTenant(db, tenantId);
  const governance = cache.get(governance_version) ?? {
    tools: new Map((await allDocuments(db, 'tools', tenantId)).map((tool) => [tool.name, tool])),
    agents: new Map((await allDocuments(db, 'agents', tenantId)).map((agent) => [agent.id, agent])),
    policies: await allDocuments(db, 'policies', tenantId),
  };
  cache.set(governance_version, governance);
  return governance;
}
