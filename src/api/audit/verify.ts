import type { Db, EventRow } from '../db/tables.ts';
import { chainHash, eventsOf } from '../events/log.ts';
import { getTenant } from '../tenants/tenants.ts';
import { BLOCK_SIZE } from './blocks.ts';

const MAX_FAULTS = 100;

/** An entry's number and hash. One that was kept out of the database's reach vouches for all before it. */
export interface Anchor {
  seq: number;
  hash: string;
}

export interface ChainReport {
  entries: number;
  head: Anchor;
  faults: string[];
}

function missing(first: number, last: number): string {
  return first === last ? `Entry ${first} is missing.` : `Entries ${first} to ${last} are missing.`;
}

/** Checks a whole log, in order. After a fault it goes on from the hash that it found, to find the next. */
export async function verifyChain(
  batches: AsyncIterable<EventRow[]>,
  anchors: Anchor[],
): Promise<ChainReport> {
  const faults = new Set<string>();
  let head: Anchor = { seq: 0, hash: '' };
  let entries = 0;

  for await (const batch of batches) {
    for (const row of batch) {
      const { seq, hash } = row;
      entries++;
      if (seq <= head.seq) {
        faults.add(`Entry ${seq} is repeated or out of order.`);
      } else {
        if (seq > head.seq + 1) faults.add(missing(head.seq + 1, seq - 1));
        else if (chainHash(head.hash, row) !== hash)
          faults.add(`Entry ${seq} does not match its hash: it, or the hash before it, was changed.`);
        if (anchors.some((anchor) => anchor.seq === seq && anchor.hash !== hash))
          faults.add(
            `Entry ${seq} has another hash than was recorded: it, or an entry before it, was rewritten.`,
          );
        head = { seq, hash };
      }
      if (faults.size >= MAX_FAULTS) return { entries, head, faults: [...faults, 'There may be more.'] };
    }
  }

  const end = Math.max(...anchors.map(({ seq }) => seq));
  if (end > head.seq) faults.add(missing(head.seq + 1, end));
  return { entries, head, faults: [...faults] };
}

/** Reads every stored row, whatever the sums and the tenant's own count say there is. */
export async function verifyStoredLog(
  db: Db,
  tenantId: string,
  anchors: Anchor[] = [],
): Promise<ChainReport> {
  const { event_seq, event_hash } = await getTenant(db, tenantId);
  const log = eventsOf(db, tenantId).selectAll().orderBy('seq').limit(BLOCK_SIZE);
  async function* batches() {
    let rows = await log.execute();
    for (let last = rows.at(-1); last; last = rows.at(-1)) {
      yield rows;
      rows = await log.where('seq', '>', last.seq).execute();
    }
  }
  const report = await verifyChain(batches(), [...anchors, { seq: event_seq, hash: event_hash }]);
  // The server may have written on meanwhile, so the count is read again.
  const counted = (await getTenant(db, tenantId)).event_seq;
  if (report.head.seq > counted)
    report.faults.push(`The entries after ${counted} were not written by Countersign.`);
  return report;
}
