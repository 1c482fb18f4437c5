// Large values and hostile schemas: on the card, and in the schema checker.
//
// The card is the production console in headless Chromium, on `countersign serve`. Each action is a real key press,
// timed from its arrival until the result is in the page and laid out, and takes turns with the same action on an
// ordinary email. Both cards that `j` moves between have been fetched. Typing inside the 1 MiB text is set against a
// plain textarea that holds the same text. The checker is the server's, in its worker thread.
import { timeCard } from './arguments/card.ts';
import { timeChecker } from './arguments/checker.ts';
import type { Report } from './report.ts';

export async function run(report: Report): Promise<void> {
  await timeCard(report);
  await timeChecker(report);
}
