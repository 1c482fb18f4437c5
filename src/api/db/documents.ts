import { parseStored } from '#core/json/parse.ts';
import type { Agent } from '#core/agent.ts';
import type { Policy } from '#core/policy.ts';
import type { Tool } from '#core/tool.ts';
import type { Page } from '#core/fields.ts';
import { newId } from '../ids.ts';
import { countOf, toPage } from './paging.ts';
import type { Db } from './tables.ts';

/** The three kinds of record that the gate reads. */
export interface Documents {
  tools: Tool;
  agents: Agent;
  policies: Policy;
}

type Kind = keyof Documents;

/** Stored text was checked on its way in, so it is trusted to have its type. */
export function readDoc<T>(doc: string): T {
  return parseStored(doc) as T;
}

function documentsOf(db: Db, kind: Kind, tenantId: string) {
  return db.selectFrom(kind).where('tenant_id', '=', tenantId);
}

export async function getDocument<K extends Kind>(
  db: Db,
  kind: K,
  tenantId: string,
  id: string,
): Promise<Documents[K] | undefined> {
  const row = await documentsOf(db, kind, tenantId).select('doc').where('id', '=', id).executeTakeFirst();
  return row && readDoc(row.doc);
}

export async function allDocuments<K extends Kind>(
  db: Db,
  kind: K,
  tenantId: string,
): Promise<Documents[K][]> {
  const rows = await documentsOf(db, kind, tenantId).select('doc').orderBy('id').execute();
  return rows.map((row) => readDoc(row.doc));
}

export async function pageOfDocuments<K extends Kind>(
  db: Db,
  kind: K,
  tenantId: string,
  { limit, cursor = '' }: { limit: number; cursor?: string },
): Promise<Page<Documents[K]>> {
  const documents = documentsOf(db, kind, tenantId);
  const rows = await documents
    .select(['id', 'doc'])
    .where('id', '>', cursor)
    .orderBy('id')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    await countOf(documents),
    (row) => row.id,
    (row) => readDoc(row.doc),
  );
}

export async function putDocument<K extends Kind>(
  db: Db,
  kind: K,
  tenantId: string,
  id: string,
  document: Documents[K],
): Promise<void> {
  const doc = JSON.stringify(document);
  await db
    .insertInto<Kind>(kind)
    .values({ tenant_id: tenantId, id, doc })
    .onConflict((conflict) => conflict.columns(['tenant_id', 'id']).doUpdateSet({ doc }))
    .execute();
  await newGovernanceVersion(db, tenantId);
}

export async function deleteDocument(db: Db, kind: Kind, tenantId: string, id: string): Promise<void> {
  await db.deleteFrom(kind).where('tenant_id', '=', tenantId).where('id', '=', id).execute();
  await newGovernanceVersion(db, tenantId);
}

async function newGovernanceVersion(db: Db, tenantId: string): Promise<void> {
  await db
    .updateTable('tenants')
    .set({ governance_version: newId('gov') })
    .where('id', '=', tenantId)
    .execute();
}
