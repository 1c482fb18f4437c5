import { sha256Hex } from '#core/hash.ts';
import type { Principal } from '#core/principal.ts';
import { atLeast } from '#core/roles.ts';
import { BUILT_IN_TOOLS, loosenings, type Tool } from '#core/tool.ts';
import { getDocument, putDocument } from '../db/documents.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { refuse } from '../refused.ts';

/** Registering a tool again unchanged, as an agent does at each start, writes nothing. */
export async function registerTool(tx: Transaction, principal: Principal, tool: Tool): Promise<Tool> {
  const { name, input_schema, description: _description, ...terms } = tool;
  if (BUILT_IN_TOOLS.has(name)) refuse('FORBIDDEN', `${name} is built in and cannot be replaced.`);

  const before = await getDocument(tx.db, 'tools', principal.tenant_id, name);
  if (JSON.stringify(before) === JSON.stringify(tool)) return tool;

  const loosened = before ? loosenings(before, tool) : [];
  if (loosened.length > 0 && !atLeast(principal.role, 'admin')) {
    refuse('FORBIDDEN', `Only an admin can loosen ${name}, and this ${loosened.join(' and ')}.`);
  }

  await putDocument(tx.db, 'tools', principal.tenant_id, name, tool);
  const data = { ...terms, loosened, schema_sha256: sha256Hex(JSON.stringify(input_schema)) };
  emit(tx, principal.tenant_id, {
    action: before ? 'tool.updated' : 'tool.created',
    by: principal,
    tool: name,
    data,
  });
  return tool;
}
