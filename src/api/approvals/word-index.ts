import type { ApprovalState } from '#core/approval.ts';
import type { JsonObject } from '#core/json/value.ts';
import { searchWords } from '#core/search-words.ts';
import { rowWriter } from '../db/insert-rows.ts';
import { isAnyOf, prepared } from '../db/prepared.ts';
import type { Db, WordingRow } from '../db/tables.ts';
import type { Transaction } from '../db/transaction.ts';
import type { FixedColumns } from './rows.ts';

// The words that match most approvals are those that an agent's calls of a tool have in common: the names, a
// currency, the prefix of an id. They are stored once, as a wording, and totals are kept by wording. So counting
// their matches reads no approval, and the full-text index holds only what sets an approval apart.

const MAX_SHARED_WORDS = 64;

export interface Searchable {
  fixed: FixedColumns;
  approval: ApprovalState;
  proposed: JsonObject;
}

type Owner = Pick<WordingRow, 'tenant_id' | 'tool' | 'agent_id'>;

interface Wording {
  id: number;
  shared: Set<string>;
}

const readWordings = prepared((db, { tenant_id, tool, agent_id }: Owner) =>
  db
    .selectFrom('wordings')
    .select(['id', 'words'])
    .where('tenant_id', '=', tenant_id)
    .where('tool', '=', tool)
    .where('agent_id', '=', agent_id)
    .orderBy('id'),
);

const forgetWords = prepared((db, { seqs }: { seqs: number[] }) =>
  db.deleteFrom('approval_words').where(isAnyOf(db, 'rowid', seqs)),
);

const insertWords = rowWriter('approval_words');

type Worded = Omit<Searchable, 'fixed'>;

function wordsOf({
  approval: { tool, display_name, agent_id, edited_args = {} },
  proposed,
}: Worded): Set<string> {
  return new Set(searchWords([tool, display_name, agent_id], [edited_args, proposed]));
}

/** Words hold only letters and digits, so neither store reads any of them as syntax. */
function indexRow(seq: number, words: Set<string>, shared: Set<string>) {
  return { rowid: seq, words: [...words.difference(shared)].join(' ') };
}

/** An approval's row of the full-text index, without the `shared` words of its wording. */
export function wordsRow(seq: number, worded: Worded, shared = new Set<string>()) {
  return indexRow(seq, wordsOf(worded), shared);
}

/** The longest of `known` that fits. Failing that, a new one that is shorter than the last, so they stay few. */
async function wordingFor(db: Db, owner: Owner, known: Wording[], words: Set<string>): Promise<Wording> {
  const fitting = known.find(({ shared }) => shared.isSubsetOf(words));
  if (fitting) return fitting;
  const shared = known.at(-1)?.shared.intersection(words) ?? new Set(words.values().take(MAX_SHARED_WORDS));
  const { id } = await db
    .insertInto('wordings')
    .values({ ...owner, words: ['', ...shared].join(' ') })
    .returning('id')
    .executeTakeFirstOrThrow();
  known.push({ id, shared });
  return { id, shared };
}

/** Makes new approvals findable by tool, agent and values. It sets their `wording`, so save them afterwards. */
export async function indexWords({ db }: Transaction, entries: Searchable[]): Promise<void> {
  const byOwner = new Map<string, Wording[]>();
  const rows = [];
  for (const entry of entries) {
    const { fixed, approval } = entry;
    const owner = { tenant_id: fixed.tenant_id, tool: approval.tool, agent_id: approval.agent_id };
    const key = JSON.stringify(owner);
    const known =
      byOwner.get(key) ??
      (await readWordings(db, owner)).map(({ id, words }) => ({
        id,
        shared: new Set(words.split(' ').slice(1)),
      }));
    byOwner.set(key, known);

    const words = wordsOf(entry);
    const { id, shared } = await wordingFor(db, owner, known, words);
    fixed.wording = id;
    rows.push(indexRow(fixed.seq, words, shared));
  }
  await insertWords(db, rows);
}

/** After an edit, an approval is found by its proposed and its edited values. */
export async function reindexWords({ db }: Transaction, entry: Searchable): Promise<void> {
  await forgetWords(db, { seqs: [entry.fixed.seq] });
  await insertWords(db, [wordsRow(entry.fixed.seq, entry)]);
}
