import { sql, type Expression, type SqlBool } from 'kysely';
import type { ApprovalState } from '#core/approval.ts';
import type { JsonObject } from '#core/json/value.ts';
import { searchWords, wordsOf } from '#core/search-words.ts';
import { chunksOf } from '../db/chunks.ts';
import type { Dialect } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';

const MAX_QUERY_WORDS = 12;

export interface Searchable {
  seq: number;
  approval: ApprovalState;
  proposed: JsonObject;
}

/** Makes approvals findable by tool, agent, and proposed and edited values. */
export async function indexWords({ db, dialect }: Transaction, entries: Searchable[]): Promise<void> {
  // Words hold only letters and digits, so neither store reads any of them as syntax.
  const rows = entries.map(
    ({ seq, approval: { tool, display_name, agent_id, edited_args = {} }, proposed }) => ({
      rowid: seq,
      words: searchWords([tool, display_name, agent_id], [edited_args, proposed]).join(' '),
    }),
  );
  for (const chunk of chunksOf(rows)) {
    const insert = db.insertInto('approval_words').values(chunk);
    await (
      dialect === 'sqlite'
        ? insert.orReplace()
        : insert.onConflict((conflict) =>
            conflict.column('rowid').doUpdateSet({ words: (row) => row.ref('excluded.words') }),
          )
    ).execute();
  }
}

/** Every word of the search must begin a word of the approval. */
export function matchesSearch(dialect: Dialect, search: string): Expression<SqlBool> {
  const words = [...new Set(wordsOf(search))].slice(0, MAX_QUERY_WORDS);
  if (words.length === 0) return sql`1 = 0`;
  const match =
    dialect === 'sqlite'
      ? sql`approval_words match ${words.map((word) => `"${word}"*`).join(' ')}`
      : sql`words @@ ${words.map((word) => `${word}:*`).join(' & ')}::tsquery`;
  return sql`seq in (select rowid from approval_words where ${match})`;
}
