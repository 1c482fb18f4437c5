import { sql } from 'kysely';
import type { ApprovalState } from '#core/approval.ts';
import type { Actor, NewEvent } from '#core/event.ts';
import { grantFrom } from '#core/grant.ts';
import { countResolved, endingAfter, endRun, type Ending, type RunTransition } from '#core/run-flow.ts';
import { actorOf, approvalEvent, resolve, type Transition } from '#core/transition.ts';
import { perStatement } from '../db/chunks.ts';
import { readDoc } from '../db/documents.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import type { Db, GrantRow } from '../db/tables.ts';
import { emit, type Transaction } from '../db/transaction.ts';
import { grantRow } from '../grants/grants.ts';
import { newId } from '../ids.ts';
import { tallyRun } from '../insights/tally.ts';
import { saveRuns, toRunState, type TenantRun } from '../runs/rows.ts';
import { approvalsWithPayload } from './rows.ts';
import { saveApprovals, type Revised } from './save.ts';
import { reindexWords } from './word-index.ts';

export interface Entry extends Revised {
  run: TenantRun;
}

/**
 * Applies transitions to approvals, with all that follows for their runs, siblings and grants. It works
 * in memory, so a bulk of 200 is a few statements, and nothing is written before `save`.
 */
export class Ledger {
  readonly #tx: Transaction;
  readonly #entries = new Map<string, Entry>();
  readonly #runs = new Map<string, TenantRun>();
  readonly #changedRuns = new Set<TenantRun>();
  readonly #grants: GrantRow[] = [];

  constructor(tx: Transaction) {
    this.#tx = tx;
  }

  /** Looks across tenants: check `fixed.tenant_id` before acting for a caller. */
  async load(ids: string[]): Promise<ReadonlyMap<string, Entry>> {
    this.#adopt(await readEntries(this.#tx.db, { ids }));
    return this.#entries;
  }

  async pendingOf(runId: string): Promise<Entry[]> {
    const entries = this.#adopt(await readPending(this.#tx.db, { runId }));
    return entries.filter((entry) => entry.approval.status === 'pending');
  }

  /** The ledger's own copy of a run, which its entries share. */
  track(run: TenantRun): TenantRun {
    const tracked = this.#runs.get(run.state.id) ?? run;
    this.#runs.set(run.state.id, tracked);
    return tracked;
  }

  async apply(entry: Entry, { approval, events, decision }: Transition, at: number): Promise<void> {
    const { run } = entry;
    entry.approval = approval;
    this.#emit(run, events, at);
    if (approval.status === 'pending') return;

    const by = decision && actorOf(decision);
    const granted = decision && grantFrom(approval, decision, at);
    if (granted) {
      const grant = { id: newId('grt'), ...granted };
      this.#grants.push(grantRow(run.tenantId, grant));
      this.#emit(run, [approvalEvent(approval, 'grant.created', { grant }, by)], at);
    }

    const ending = endingAfter(approval);
    if (ending) await this.end(run, ending, by, at);
    else this.#move(run, countResolved(run.state), at);
  }

  /** Ends a run and cancels what it still has pending. */
  async end(run: TenantRun, ending: Ending, by: Actor | undefined, at: number): Promise<void> {
    for (const entry of run.state.pending_approvals > 0 ? await this.pendingOf(run.state.id) : []) {
      const { approval, events } = resolve(entry.approval, 'cancelled', at);
      entry.approval = approval;
      this.#emit(run, events, at);
    }
    this.#move(run, endRun(run.state, ending, by, at), at);
    tallyRun(this.#tx, run.tenantId, run.state, ending.status);
  }

  async save(): Promise<void> {
    const tx = this.#tx;
    const changed = [...this.#entries.values()].filter((entry) => entry.approval !== entry.stored);
    await saveApprovals(tx, changed);
    await saveRuns(tx.db, [...this.#changedRuns]);
    for (const chunk of perStatement(this.#grants)) await tx.db.insertInto('grants').values(chunk).execute();

    for (const { fixed, approval, stored } of changed) {
      if (approval.revision === stored?.revision) continue;
      const { args } = await approvalsWithPayload(tx.db)
        .where('seq', '=', fixed.seq)
        .executeTakeFirstOrThrow();
      await reindexWords(tx, { fixed, approval, proposed: readDoc(args) });
    }
  }

  #adopt(rows: Awaited<ReturnType<typeof readEntries>>): Entry[] {
    return rows.map((row) => {
      const { approval_id, doc, seq, tenant_id, fingerprint, payload_size, wording } = row;
      const known = this.#entries.get(approval_id);
      if (known) return known;
      const approval = readDoc<ApprovalState>(doc);
      const run = this.track({ tenantId: tenant_id, state: toRunState(row) });
      const entry = {
        fixed: { seq, tenant_id, fingerprint, payload_size, wording },
        stored: approval,
        approval,
        run,
      };
      this.#entries.set(approval_id, entry);
      return entry;
    });
  }

  #move(run: TenantRun, transition: RunTransition, at: number): void {
    run.state = transition.run;
    this.#changedRuns.add(run);
    this.#emit(run, transition.events, at);
  }

  #emit({ tenantId }: TenantRun, events: NewEvent[], at: number): void {
    for (const event of events) emit(this.#tx, tenantId, event, at);
  }
}

function entryQuery(db: Db) {
  return db
    .selectFrom('approvals')
    .innerJoin('runs', 'runs.id', 'approvals.run_id')
    .selectAll('runs')
    .select(['approvals.id as approval_id', 'doc', 'seq', 'fingerprint', 'payload_size', 'wording']);
}

const readEntries = prepared((db, { ids }: { ids: string[] }) =>
  entryQuery(db).where(isAnyOf(db, 'approvals.id', ids)),
);

const readPending = prepared((db, { runId }: { runId: string }) =>
  entryQuery(db).where('approvals.run_id', '=', runId).where('open', '=', sql.lit(1)).orderBy('seq'),
);
