// The rules again, written from docs/rules.md and sharing no code with the product. It is told each command
// and says what must happen; it never reads the backend's state.

const RANK = { agent: -1, viewer: 0, reviewer: 1, manager: 2, admin: 3, owner: 4 };
const rankOf = (who: string): number => RANK[who.replace(/(\d|-key)$/, '')];
const personOf = (who: string) => who.replace(/-key$/, '');

/** `ghost` is not registered. The agent `trusted` opts out of every default. */
export const REQUIREMENTS = { read: 'never', pay: 'default_on', mail: 'default_on', wipe: 'mandatory' };

export class Oracle {
  now = 0;
  policies = [];
  grants = [];
  runs = [];
  calls = [];

  isWaiting = (run) => run.calls.some((call) => call.status === 'pending');
  isBusy = (session: string) => this.runs.some((run) => run.session === session && this.isWaiting(run));

  startRun(run) {
    this.runs.push({ ...run, calls: [], ended: false });
    return this.runs.at(-1);
  }

  submit(run, { tool, args, require_approval }) {
    const policies = this.policies.filter(({ tool_pattern }) => [tool, '*'].includes(tool_pattern));
    const all = (key: string) => policies.map((policy) => policy[key]).filter(Boolean);
    const strict = policies.length > 0 || tool === 'wipe' || tool === 'ghost';
    const asks = require_approval || (REQUIREMENTS[tool] === 'default_on' && run.agent !== 'trusted');
    const granted = this.grants.some(
      (grant) =>
        grant.agent === run.agent &&
        grant.tool === tool &&
        (grant.scope === 'session' ? grant.session === run.session : this.now < grant.endsAt),
    );
    const sla = 60_000 * (policies.length > 0 ? Math.min(...all('sla_minutes')) : 1440);
    const pauses = strict || (asks && !granted);
    const call = {
      run,
      id: `c${run.calls.length}`,
      tool,
      args,
      strict,
      byGrant: asks && !pauses,
      status: pauses ? (run.resumable ? 'pending' : 'denied') : 'allowed',
      revision: 1,
      voters: new Set(),
      needed: Math.max(1, ...all('required_approvals')),
      rank: Math.max(1, ...all('approver_role').map(rankOf)),
      escalatedRank: Math.max(1, ...all('escalate_to_role').map(rankOf)),
      escalatesAt: this.now + sla / 2,
      expiresAt: this.now + sla,
      cancelsRun: all('on_timeout').includes('cancel_run'),
    };
    run.calls.push(call);
    this.calls.push(call);
    return call;
  }

  /** The code of the refusal, if there must be one. */
  decide(call, who: string, { action, edited_args, scope, revision = 1, hold_seconds }) {
    const edits = action === 'edit' && edited_args.amount !== call.args.amount;
    const votes = action === 'approve' || action === 'edit';
    const rank = Math.max(call.rank, this.now >= call.escalatesAt ? call.escalatedRank : 0);
    if (rankOf(who) < 1) return 'FORBIDDEN';
    if (call.status !== 'pending') return 'ALREADY_DECIDED';
    if (rankOf(who) < rank) return 'FORBIDDEN';
    if (call.held) return 'DECISION_HELD';
    if (scope && call.strict) return 'SCOPE_NOT_ALLOWED';
    if (scope === 'always' && rankOf(who) < RANK.admin) return 'FORBIDDEN';
    if (votes && revision !== call.revision) return 'STALE_REVISION';
    if (votes && !edits && call.voters.has(personOf(who))) return 'ALREADY_VOTED';
    if (edits && call.tool !== 'ghost' && edited_args.amount < 0) return 'INVALID_ARGS';

    const decision = { person: personOf(who), action, scope, args: edits && edited_args };
    if (hold_seconds)
      call.held = { ...decision, until: Math.min(this.now + hold_seconds * 1000, call.expiresAt) };
    else this.#apply(call, decision);
    return undefined;
  }

  undo(call, who: string): boolean {
    const allowed = call.status === 'pending' && call.held?.person === personOf(who);
    if (allowed) call.held = undefined;
    return allowed;
  }

  /** Whether the claim must succeed. */
  claim(call, claimId: string): boolean {
    const { run, status } = call;
    if (run.ended) return false;
    if (call.claimId) return call.claimId === claimId;
    const turnIsOpen = run.calls.some((other) => other.turn === call.turn && other.status === 'pending');
    const signed = status === 'approved' && call.voters.size >= call.needed && !turnIsOpen;
    if (status === 'allowed' || signed) call.claimId = claimId;
    return call.claimId === claimId;
  }

  cancel(run) {
    run.ended = true;
    for (const call of run.calls) if (call.status === 'pending') call.status = 'cancelled';
  }

  advance(milliseconds: number) {
    const until = this.now + milliseconds;
    const dueAt = (call) => call.held?.until ?? call.expiresAt;
    for (;;) {
      const due = this.calls.filter((call) => call.status === 'pending' && dueAt(call) <= until);
      const [next] = due.sort((a, b) => dueAt(a) - dueAt(b));
      if (!next) break;
      this.now = dueAt(next);
      if (next.held) this.#apply(next, next.held);
      else {
        next.status = 'expired';
        if (next.cancelsRun) this.cancel(next.run);
      }
    }
    this.now = until;
  }

  #apply(call, { person, action, scope, args }) {
    call.held = undefined;
    if (action === 'cancel') return this.cancel(call.run);
    if (action === 'reject') return void (call.status = 'rejected');
    if (action === 'respond') return void (call.status = 'responded');
    if (args) Object.assign(call, { args, revision: call.revision + 1, voters: new Set() });
    if (call.voters.add(person).size < call.needed) return;
    call.status = 'approved';
    const { agent, session } = call.run;
    if (scope)
      this.grants.push({ call, scope, agent, session, tool: call.tool, endsAt: this.now + 30 * 86_400_000 });
  }
}
