import type { ConfigReport } from '#api/agents/config-report.ts';
import type { Connection } from './connection.ts';

export class Governance {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Applies the YAML or JSON of agents, tools and policies: all of it, or none. */
  apply(config: string, { dryRun = false } = {}): Promise<ConfigReport> {
    return this.#connection.request('POST', '/v1/agent-configs', {
      text: config,
      query: { dry_run: dryRun },
    });
  }

  /** The whole audit log as a stream of JSON Lines. Its `X-Audit-Head` header names the last entry. */
  exportAudit(): Promise<Response> {
    return this.#connection.download('/v1/audit/export');
  }
}
