import { sql } from 'kysely';
import * as z from 'zod';
import { approvalSchema, type Approval, type ApprovalState } from '#core/approval.ts';
import { pageQuery, type Page } from '#core/fields.ts';
import { LIMITS } from '#core/limits.ts';
import type { Principal } from '#core/principal.ts';
import { RISKS } from '#core/risk.ts';
import type { Backend } from '../backend.ts';
import { readDoc } from '../db/documents.ts';
import { toPage } from '../db/paging.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import { refuse } from '../refused.ts';
import { filterSchema, findApprovals, isPendingOnly, type Filter } from './filter.ts';
import { approvalsWithPayload, RISKS_IN_ORDER, toApproval } from './rows.ts';

const ABRIDGE_ABOVE = 32 * 1024;

const SORTS = {
  urgent: { keys: ['ends_at', 'seq'], direction: 'asc' },
  risk: { keys: ['risk_order', 'ends_at', 'seq'], direction: 'asc' },
  decided: { keys: ['ends_at', 'seq'], direction: 'desc' },
  newest: { keys: ['seq'], direction: 'desc' },
  oldest: { keys: ['seq'], direction: 'asc' },
} as const;

const orderSchema = filterSchema.extend({
  sort: z
    .enum(['urgent', 'risk', 'decided', 'newest', 'oldest'])
    .optional()
    .describe('By default: urgent for pending ones, decided for ended ones, else newest'),
  offset: z.coerce.number<number>().int().min(0).default(0),
});

export const listQuery = orderSchema.extend({
  ...pageQuery.shape,
  abridge: z
    .stringbool()
    .default(false)
    .describe('Leave out the arguments and schema of large approvals, in place of ending the page early'),
});
export const selectionQuery = orderSchema.extend({
  limit: z.coerce.number<number>().int().min(1).max(200_000).default(200_000),
});

export const listedSchema = approvalSchema.extend({
  /** Its arguments and schema are left out. Read it by its id before deciding. */
  abridged: z.literal(true).optional(),
});
export const selectedSchema = z.object({ id: z.string(), revision: z.int(), risk: z.enum(RISKS) });

export type Sort = keyof typeof SORTS;
export type Listed = z.infer<typeof listedSchema>;
export type Selected = z.infer<typeof selectedSchema>;

function sortOf(query: Filter & { sort?: Sort }) {
  return SORTS[query.sort ?? (isPendingOnly(query) ? 'urgent' : query.status ? 'decided' : 'newest')];
}

async function ordered(backend: Backend, principal: Principal, query: z.infer<typeof orderSchema>) {
  const { keys, direction } = sortOf(query);
  const { matching, total } = await findApprovals(backend, query, principal);
  // Says what `open` implies, so that the index by status can give the order.
  const hinted =
    keys[0] === 'seq' && isPendingOnly(query) ? matching.where('status', '=', 'pending') : matching;
  return {
    total,
    inOrder: keys.reduce((sorted, key) => sorted.orderBy(key, direction), hinted).offset(query.offset),
  };
}

export async function listApprovals(
  backend: Backend,
  principal: Principal,
  query: z.infer<typeof listQuery>,
): Promise<Page<Listed>> {
  const { keys, direction } = sortOf(query);
  const { inOrder, total } = await ordered(backend, principal, query);
  let rest = inOrder;
  if (query.cursor) {
    const after = query.cursor.split('_').map(Number);
    if (after.length !== keys.length || !after.every(Number.isSafeInteger))
      refuse('INVALID_REQUEST', 'The cursor is not one of this list.');
    const columns = sql.join(keys.map((key) => sql.ref(key)));
    rest = rest.where(
      sql`(${columns})`,
      direction === 'asc' ? '>' : '<',
      sql`(${sql.join(after.map((value) => sql`cast(${value} as bigint)`))})`,
    );
  }

  const rows =
    total === 0
      ? []
      : await rest
          .select(['seq', 'ends_at', 'risk_order'])
          .limit(query.limit + 1)
          .execute();
  const items = await load(
    backend,
    principal,
    rows.slice(0, query.limit).map((row) => row.seq),
    query.abridge,
  );
  const { next_cursor } = toPage(
    rows,
    items.length,
    total,
    (row) => keys.map((key) => row[key]).join('_'),
    () => null,
  );
  return { items, total, next_cursor };
}

const readSmall = prepared((db, { seqs }: { seqs: number[] }) =>
  approvalsWithPayload(db)
    .select('seq')
    .where(isAnyOf(db, 'seq', seqs))
    .where(sql<number>`payload_size + octet_length(approvals.doc)`, '<=', ABRIDGE_ABOVE),
);

/** As many of `seqs` as fit in an answer of about the size that a request may have. */
async function load(
  { db }: Backend,
  principal: Principal,
  seqs: number[],
  abridge: boolean,
): Promise<Listed[]> {
  if (seqs.length === 0) return [];
  const small = await readSmall(db, { seqs });
  const smallBySeq = new Map(small.map((row) => [row.seq, row]));

  const items: Listed[] = [];
  let room = LIMITS.requestBytes;
  for (const seq of seqs) {
    const row = smallBySeq.get(seq);
    if (!row && abridge) {
      const { doc } = await db
        .selectFrom('approvals')
        .select('doc')
        .where('seq', '=', seq)
        .executeTakeFirstOrThrow();
      items.push(abridged(readDoc(doc), principal));
      continue;
    }
    const whole = row ?? (await approvalsWithPayload(db).where('seq', '=', seq).executeTakeFirstOrThrow());
    items.push(toApproval(readDoc(whole.doc), whole, principal));
    room -= whole.doc.length + whole.args.length + (whole.schema?.length ?? 0);
    if (room < 0) break;
  }
  return items;
}

function abridged(state: ApprovalState, principal: Principal): Approval & { abridged: true } {
  const light = {
    ...state,
    edited_args: undefined,
    held: state.held && { ...state.held, edited_args: undefined },
  };
  return { ...toApproval(light, { args: '{}', schema: null }, principal), abridged: true };
}

/** What a bulk decision needs of everything that matches at this moment. */
export async function selectApprovals(
  backend: Backend,
  principal: Principal,
  query: z.infer<typeof selectionQuery>,
): Promise<Selected[]> {
  const { inOrder } = await ordered(backend, principal, query);
  const rows = await inOrder.select(['id', 'revision', 'risk_order']).limit(query.limit).execute();
  return rows.map(({ id, revision, risk_order }) => ({
    id,
    revision,
    risk: RISKS_IN_ORDER[risk_order] ?? 'critical',
  }));
}
