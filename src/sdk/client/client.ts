import { Approvals } from './approvals.ts';
import { Connection, path, type ClientOptions } from './connection.ts';
import { Governance } from './governance.ts';
import { Runs } from './runs.ts';
import { Tools } from './tools.ts';

export class Countersign {
  readonly approvals: Approvals;
  readonly governance: Governance;
  readonly runs: Runs;
  readonly tools: Tools;
  /** Whether another process can reach what this client stores, as a suspended agent needs. */
  readonly durable: boolean = true;
  readonly #url: string;

  constructor(options: ClientOptions = {}) {
    const connection = new Connection(options);
    this.#url = connection.url;
    this.approvals = new Approvals(connection);
    this.governance = new Governance(connection);
    this.runs = new Runs(connection);
    this.tools = new Tools(connection);
  }

  /** Where a person decides an approval. */
  linkTo(approvalId: string): string {
    return this.#url + path`/approvals/${approvalId}`;
  }
}
