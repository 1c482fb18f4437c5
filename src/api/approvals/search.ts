import { expressionBuilder, sql, type Expression, type SqlBool } from 'kysely';
import { wordsOf } from '#core/search-words.ts';
import { isAnyOf } from '../db/prepared.ts';
import { dialectOf } from '../db/sqlite-dialect.ts';
import type { Db } from '../db/tables.ts';

const MAX_QUERY_WORDS = 12;

const where = expressionBuilder();

/** The approvals in which every word of a search begins a word, in two parts that do not overlap. */
export interface Search {
  /** Those whose wording has all the words, if any has. This fits `approval_totals` as well. */
  byWording?: Expression<SqlBool>;
  /** The others are those of `candidates`, a query for `seq`s, that meet `byIndex`. */
  candidates: Expression<number>;
  byIndex: Expression<SqlBool>;
}

/** `from` is a `seq` below which nothing is wanted. There is no search for text without a word in it. */
export async function resolveSearch(
  db: Db,
  tenantId: string,
  text: string,
  from: number,
): Promise<Search | undefined> {
  const words = [...new Set(wordsOf(text))].slice(0, MAX_QUERY_WORDS);
  if (words.length === 0) return undefined;

  const wordings = await db
    .selectFrom('wordings')
    .select(['id', 'words'])
    .where('tenant_id', '=', tenantId)
    .where((row) => row.or(words.map((word) => row('words', 'like', `% ${word}%`))))
    .execute();
  const having = (...wanted: string[]) =>
    wordings
      .filter((wording) => wanted.every((word) => wording.words.includes(` ${word}`)))
      .map(({ id }) => id);
  const wordingHas = (...wanted: string[]) => isAnyOf(db, 'wording', having(...wanted));

  function indexed(wanted: string[], joint: 'AND' | 'OR') {
    const match =
      dialectOf(db) === 'sqlite'
        ? sql`approval_words match ${wanted.map((word) => `"${word}"*`).join(` ${joint} `)}`
        : sql`words @@ ${wanted.map((word) => `${word}:*`).join(joint === 'AND' ? '&' : '|')}::tsquery`;
    return sql<number>`select rowid from approval_words where ${match} and rowid >= cast(${from} as bigint)`;
  }

  const unshared = words.filter((word) => having(word).length === 0);
  const shared = words.length > 1 ? words.filter((word) => !unshared.includes(word)) : [];
  const byWording = having(...words).length > 0 ? wordingHas(...words) : undefined;
  return {
    byWording,
    candidates: unshared.length > 0 ? indexed(unshared, 'AND') : indexed(words, 'OR'),
    byIndex: where.and([
      ...(byWording ? [where.not(where.parens(byWording))] : []),
      ...shared.map(
        (word) => sql<SqlBool>`(${wordingHas(word)} or seq + 0 in (${indexed([word, ...unshared], 'AND')}))`,
      ),
    ]),
  };
}
