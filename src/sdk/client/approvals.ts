import type { Filter } from '#api/approvals/filter.ts';
import type { Sort } from '#api/approvals/list.ts';
import type { Approval, BulkRequest, BulkResult, DecisionRequest } from '#core/approval.ts';
import type { Page } from '#core/fields.ts';
import { sameJson } from '#core/json/value.ts';
import { hasCode, path, type Connection } from './connection.ts';

export type ApprovalQuery = Filter & { sort?: Sort; limit?: number; cursor?: string };

export class Approvals {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  list(query: ApprovalQuery = {}): Promise<Page<Approval>> {
    return this.#connection.request('GET', '/v1/approvals', { query: { ...query } });
  }

  /** Every match, read a page at a time. */
  async *all(query: ApprovalQuery = {}): AsyncGenerator<Approval> {
    let { cursor } = query;
    do {
      const page = await this.list({ ...query, cursor });
      yield* page.items;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }

  get(id: string): Promise<Approval> {
    return this.#connection.request('GET', path`/v1/approvals/${id}`);
  }

  /** Succeeds too where the approval has already ended as `decision` would have ended it. */
  async decide(id: string, decision: DecisionRequest): Promise<Approval> {
    let repeated = false;
    try {
      return await this.#connection.request('POST', path`/v1/approvals/${id}/decision`, {
        body: decision,
        onRetry: () => (repeated = true),
      });
    } catch (error) {
      // After a repeat, this is the vote whose answer was lost.
      if (repeated && hasCode(error, 'ALREADY_VOTED')) return this.get(id);
      if (!hasCode(error, 'ALREADY_DECIDED')) throw error;
      const approval = await this.get(id);
      if (endedAs(approval, decision)) return approval;
      throw error;
    }
  }

  /** Each id succeeds or fails alone, and counts as `decide` counts it. */
  async bulkDecide(request: BulkRequest): Promise<BulkResult> {
    let repeated = false;
    const { results } = await this.#connection.request<BulkResult>('POST', '/v1/approvals/bulk-decision', {
      body: request,
      onRetry: () => (repeated = true),
    });
    for (const [at, { id, error }] of results.entries()) {
      if (repeated && error === 'ALREADY_VOTED') results[at] = { id, ok: true, terminal: false };
      if (error !== 'ALREADY_DECIDED') continue;
      if (endedAs(await this.get(id), { ...request, revision: request.revisions?.[id] }))
        results[at] = { id, ok: true, terminal: true };
    }
    return { results };
  }
}

/** Whether everything that `request` asks for is what was recorded, so that nothing of it is lost. */
function endedAs(approval: Approval, request: DecisionRequest): boolean {
  const { action, edited_args, feedback, scope = 'once', revision = 1 } = request;
  const last = approval.decisions.at(-1);
  if (!last || (feedback?.trim() && feedback !== last.feedback)) return false;
  if (scope !== 'once' && scope !== last.scope) return false;
  if (action !== 'approve' && action !== 'edit') return last.action === action;
  if (approval.status !== 'approved') return false;
  return edited_args
    ? sameJson(edited_args, approval.edited_args ?? approval.requested_action.args)
    : revision === approval.revision;
}
