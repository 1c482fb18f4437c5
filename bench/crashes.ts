// 100 times `kill -9` under load, on SQLite, and on PostgreSQL too when TEST_DATABASE_URL is set.
//
// Eight clients submit, decide and claim without a pause, and a webhook takes each outcome. After 10 to 40
// acknowledged decisions the server is killed, and started again. At the end each acknowledged decision is read
// back, each granted claim is asked for again under another id, and the webhook's receiver is searched for each.
// This shows that nothing is acknowledged before it is committed. It does not cut the machine's power.
//
// BENCH_KILLS sets the number of kills.
import { crashUnderLoad } from '#server/testing/crashes.ts';
import type { Report } from './report.ts';
import { newStore, STORES } from './server/store.ts';

const KILLS = Number(process.env.BENCH_KILLS ?? 100);

export async function run(report: Report): Promise<void> {
  for (const store of STORES) {
    await using cleanUp = new AsyncDisposableStack();
    const { acknowledged, lost, claimedTwice, undelivered } = await crashUnderLoad(
      KILLS,
      await newStore(store, cleanUp),
    );
    report({
      name: `${store}: acknowledged across ${KILLS} kills`,
      measured: acknowledged,
      unit: 'decisions',
    });
    const faults = { lost, 'claimed twice': claimedTwice, 'without their webhook': undelivered };
    for (const [fault, measured] of Object.entries(faults))
      report({ name: `${store}: ${fault}`, measured, unit: 'decisions', target: { atMost: 0 } });
  }
}
