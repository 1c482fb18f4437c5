// Lists, searches and decisions as the store grows: 1,000,000 approvals against 10,000, of which 1,000 are pending
// in both, and then 100,000 pending against 1,000.
//
// Each size has its own `countersign serve`, filled by bench/server/fill.ts. A time is that of one HTTP request for
// a page of 50 with its exact total, as the median of rounds that alternate between the two servers. No answer is
// cached. The searches run from the narrowest to the broadest; the last is a value that many approvals of a tool
// have and many lack, whose exact total takes a step for each match.
//
// It runs on SQLite, or on PostgreSQL when TEST_DATABASE_URL is set. BENCH_SHARE=0.1 runs a tenth of the large sizes.
import type { Page } from '#core/fields.ts';
import { formatNumber } from '#core/text/counted.ts';
import { alternate, SHARE, timeMedian, type Report } from './report.ts';
import { fill, referenceOf, type Waiting } from './server/fill.ts';
import { serveFilled, STORES, type Served } from './server/store.ts';

const ROUNDS = 80;
const PENDING = 1000;
const COUNTED_BY_MATCH = 'a value that it often has';

type Queries = Record<string, (round: number, waiting: Waiting[]) => string>;

const searchesIn = (
  where: string,
  list: string,
  seqOf: (round: number, waiting: Waiting[]) => number,
): Queries => ({
  [`Search ${where} for one reference`]: (...turn) => `${list}&q=ref_${referenceOf(seqOf(...turn))}`,
  [`Search ${where} for a tool's name`]: () => `${list}&q=refund`,
  [`Search ${where} for a value that a tool always has`]: () => `${list}&q=usd`,
  [`Search ${where} for ${COUNTED_BY_MATCH}`]: () => `${list}&q=checkout`,
});

const QUEUE: Queries = {
  'The inbox': () => 'view=mine',
  'The inbox by risk': () => 'view=mine&sort=risk',
  'Waiting on others': () => 'view=waiting',
  'The inbox of one tool': () => 'view=mine&tool=shell.run',
  'The inbox of one agent and risk': () => 'view=mine&agent_id=ops-agent&risk=high',
  ...searchesIn('the inbox', 'view=mine', (round, waiting) => waiting[round]?.seq ?? 0),
};

const HISTORY: Queries = {
  Everything: () => '',
  History: () => 'status=decided',
  'The rejected': () => 'status=rejected',
  'The history of one tool': () => 'status=decided&tool=shell.run',
  'The history of one risk': () => 'status=decided&risk=high',
  ...searchesIn('the history', 'status=decided', (round) => round + 1),
};

async function compare(
  report: Report,
  kind: 'stored' | 'pending',
  sizes: [number, number],
  queries: Queries,
) {
  await using cleanUp = new AsyncDisposableStack();
  const serve = (size: number) =>
    serveFilled(STORES.at(-1) ?? 'SQLite', cleanUp, (backend) =>
      kind === 'stored' ? fill(backend, size - PENDING, PENDING) : fill(backend, 0, size),
    );
  const [large, small] = [await serve(sizes[0]), await serve(sizes[1])];
  const against = `${formatNumber(sizes[0])} ${kind} against ${formatNumber(sizes[1])}`;

  async function measure(name: string, work: (served: Served<Waiting[]>, round: number) => Promise<unknown>) {
    const on = (served: typeof large) => (round: number) => timeMedian(1, () => work(served, round));
    const times = await alternate(ROUNDS, on(large), on(small));
    report({ name: `${name}, ${against}`, ...times, unit: 'ms', target: { atMost: 2 } });
    return times.measured - times.baseline;
  }

  for (const [name, query] of Object.entries(queries)) {
    const list = ({ call, filled }: typeof large, round: number) =>
      call('reviewer', `/v1/approvals?limit=50&${query(round, filled)}`);
    const extraMs = await measure(name, list);
    if (!name.endsWith(COUNTED_BY_MATCH)) continue;
    const totalOn = async (served: typeof large) =>
      (JSON.parse(await list(served, 0)) as Page<unknown>).total;
    const extraMatches = (await totalOn(large)) - (await totalOn(small));
    if (extraMatches > PENDING)
      report({
        name: `Of that, each of ${formatNumber(extraMatches)} more matches`,
        measured: (1000 * extraMs) / extraMatches,
        unit: 'µs',
      });
  }
  await measure("The views' counts", ({ call }) => call('reviewer', '/v1/approvals/summary'));
  await measure('A decision', ({ approve, filled }, round) => approve(filled[round * 7]?.id ?? ''));
}

export async function run(report: Report): Promise<void> {
  await compare(report, 'stored', [1_000_000 * SHARE, 10_000], { ...QUEUE, ...HISTORY });
  await compare(report, 'pending', [100_000 * SHARE, PENDING], QUEUE);
}
