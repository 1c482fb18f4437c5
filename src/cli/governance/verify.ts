import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import * as z from 'zod';
import { verifyChain, verifyStoredLog, type Anchor, type ChainReport } from '#api/audit/verify.ts';
import type { EventRow } from '#api/db/tables.ts';
import { eventSchema } from '#core/event.ts';
import { parseJson } from '#core/json/parse.ts';
import { counted } from '#core/text/counted.ts';
import { Countersign } from '#sdk/client/client.ts';
import type { Location } from '#server/storage.ts';

export interface Verdict extends ChainReport {
  name: string;
}

const lineSchema = eventSchema.extend({ tenant_id: z.string() }).strict();

function rowOf(line: string, number: number): EventRow {
  try {
    const { at, data, ...entry } = lineSchema.parse(parseJson(line));
    return { ...entry, at: Date.parse(at), data: JSON.stringify(data) };
  } catch (cause) {
    throw new Error(`Line ${number} is not an entry of an audit export in JSON Lines.`, { cause });
  }
}

async function* exportedRows(input: Readable): AsyncGenerator<EventRow[]> {
  let number = 0;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++;
    // This also drops a byte order mark.
    if (line.trim()) yield [rowOf(line.trim(), number)];
  }
}

export async function verifyFile(name: string, anchors: Anchor[]): Promise<Verdict> {
  const report = await verifyChain(exportedRows(createReadStream(name)), anchors);
  if (report.entries === 0) throw new Error(`${name} has no entries.`);
  return { name, ...report };
}

export async function verifyServer(anchors: Anchor[]): Promise<Verdict> {
  const { body, headers, url } = await new Countersign().governance.exportAudit();
  const [seq, hash] = headers.get('X-Audit-Head')?.split(':') ?? [];
  if (!body || hash === undefined) throw new Error('Something other than Countersign answered.');
  const rows = exportedRows(Readable.from(body));
  return {
    name: new URL(url).origin,
    ...(await verifyChain(rows, [...anchors, { seq: Number(seq), hash }])),
  };
}

export async function verifyDatabase(
  location: Location,
  tenant: string | undefined,
  anchors: Anchor[],
): Promise<Verdict[]> {
  const { withBackend } = await import('#server/storage.ts');
  return withBackend({ ...location, mustExist: true }, async ({ db }) => {
    const ids = tenant
      ? [{ id: tenant }]
      : await db.selectFrom('tenants').select('id').orderBy('id').execute();
    if (ids.length === 0) throw new Error('The database has no tenant.');
    if (ids.length > 1 && anchors.length > 0) throw new Error("Name the anchor's tenant with --tenant.");
    const verdicts = [];
    for (const { id } of ids)
      verdicts.push({ name: `Tenant ${id}`, ...(await verifyStoredLog(db, id, anchors)) });
    return verdicts;
  });
}

/** Returns whether every log is intact. */
export function printVerdicts(verdicts: Verdict[]): boolean {
  for (const { name, entries, head, faults } of verdicts) {
    const size = counted(entries, 'entry', 'entries');
    if (faults.length > 0) console.log([`${name}: the chain is broken.`, ...faults].join('\n  '));
    else console.log(`${name}: ${size}, intact.${entries > 0 ? ` Anchor: ${head.seq}:${head.hash}` : ''}`);
  }
  return verdicts.every(({ faults }) => faults.length === 0);
}
