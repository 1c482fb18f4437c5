import type { Grant } from '#core/grant.ts';
import type { Principal } from '#core/principal.ts';
import type { RunState } from '#core/run.ts';
import { isoTime } from '#core/time.ts';
import { readDoc } from '../db/documents.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import type { GrantRow } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';

export function toGrant({ doc, uses, revoked_at, last_used_at }: GrantRow): Grant {
  const timeOrNull = (at: number | null) => (at === null ? null : isoTime(at));
  return {
    ...readDoc<Grant>(doc),
    uses,
    revoked_at: timeOrNull(revoked_at),
    last_used_at: timeOrNull(last_used_at),
  };
}

export function grantRow(tenantId: string, grant: Grant): GrantRow {
  const { id, agent_id, tool, session_id, expires_at } = grant;
  return {
    id,
    tenant_id: tenantId,
    agent_id,
    tool,
    session_id,
    expires_at: expires_at === null ? null : Date.parse(expires_at),
    revoked_at: null,
    uses: 0,
    last_used_at: null,
    doc: JSON.stringify(grant),
  };
}

const grantsInForce = prepared((db, asked: RunState & { tenantId: string; tools: string[]; now: number }) => {
  const inForce = db
    .selectFrom('grants')
    .select(['tool', 'id'])
    .where('tenant_id', '=', asked.tenantId)
    .where('agent_id', '=', asked.agent_id)
    .where(isAnyOf(db, 'tool', asked.tools))
    .where('revoked_at', 'is', null);
  // Two look-ups, so that neither walks through the grants of other sessions.
  return inForce
    .where('session_id', '=', asked.session_id)
    .unionAll(inForce.where('session_id', 'is', null).where('expires_at', '>', asked.now));
});

/** The id of a grant in force for each of `tools` that has one in this run. */
export async function grantsFor(
  tx: Transaction,
  tenantId: string,
  run: RunState,
  tools: string[],
): Promise<Map<string, string>> {
  if (tools.length === 0) return new Map();
  const rows = await grantsInForce(tx.db, { ...run, tenantId, tools, now: tx.now });
  return new Map(rows.map(({ tool, id }) => [tool, id]));
}

export async function recordGrantUse(
  tx: Transaction,
  principal: Principal,
  use: { grant_id: string; run_id: string; tool: string; tool_call_id: string },
): Promise<void> {
  const { grant_id, run_id, tool, tool_call_id } = use;
  await tx.db
    .updateTable('grants')
    .set((row) => ({ uses: row('uses', '+', 1), last_used_at: tx.now }))
    .where('id', '=', grant_id)
    .execute();
  emit(tx, principal.tenant_id, {
    action: 'grant.used',
    by: principal,
    run_id,
    tool,
    data: { grant_id, tool_call_id },
  });
}
