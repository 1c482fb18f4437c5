import { sql } from 'kysely';
import { meetDeadline, nextDeadline } from '#core/deadlines.ts';
import { prepared } from '../db/prepared.ts';
import type { Db } from '../db/tables.ts';
import { earliest, type Transaction } from '../db/transaction.ts';
import { Ledger } from './ledger.ts';

const CHUNK = 200;

function byDeadline(db: Db) {
  return db
    .selectFrom('approvals')
    .select(['id', 'due_at'])
    .where('due_at', 'is not', null)
    .orderBy('due_at')
    .orderBy('seq');
}

// SQLite plans a statement anew each time that its limit is bound.
const soonest = prepared((db) => byDeadline(db).limit(sql.lit(1)));

/** Meets every deadline up to `tx.now`, in the order they fell, and notes the next one. */
export async function sweep(tx: Transaction): Promise<void> {
  for (;;) {
    const next = (await soonest(tx.db, {}))[0]?.due_at ?? null;
    tx.deferred.dueAt = next;
    if (next === null || next > tx.now) return;

    const overdue = await byDeadline(tx.db).where('due_at', '<=', tx.now).limit(CHUNK).execute();
    const ledger = new Ledger(tx);
    const entries = await ledger.load(overdue.map((row) => row.id));
    // A step can set a deadline that falls before the rest of the chunk. Order matters only within a
    // run, so that run's later steps are left for the next round.
    const nextInRun = new Map<string, number | null>();
    for (const { id } of overdue) {
      const entry = entries.get(id);
      const due = entry ? nextDeadline(entry.approval) : null;
      if (!entry || due === null) continue;
      const runId = entry.approval.run_id;
      const sooner = nextInRun.get(runId) ?? null;
      if (sooner !== null && sooner <= due) continue;
      await ledger.apply(entry, meetDeadline(entry.approval, due), due);
      nextInRun.set(runId, earliest(sooner, nextDeadline(entry.approval)));
    }
    await ledger.save();
  }
}
