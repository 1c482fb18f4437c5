import { useMutation } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Plus, ShieldCheck, TriangleAlert } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import type { Coverage } from '#api/policies/preview.ts';
import { describeTerms } from '#core/describe-terms.ts';
import type { Page as ListPage } from '#core/fields.ts';
import type { Policy } from '#core/policy.ts';
import { counted } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { RiskBadge } from '#console/ui/approval-badges.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { MoreRows, Row, ROW_LINK, Rows } from '#console/ui/rows.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { SOURCE_LABELS } from './draft.ts';

type Listed = Policy & Coverage;

const liveOn = eventsAbout('policy', 'tool', 'agent', 'member');

export function PoliciesPage() {
  const isAdmin = useHasRole('admin');
  const navigate = useNavigate();
  const policies = usePages<ListPage<Listed>>('/v1/policy-coverage', { limit: 200 }, { liveOn });
  useCommand('create', isAdmin && (() => navigate('/policies/new')));

  const create = isAdmin && (
    <Link to="/policies/new" className={buttonClass({ variant: 'primary' })}>
      <Plus />
      New policy
      <KeyHint keys="N" />
    </Link>
  );
  return (
    <Page
      title="Policies"
      description="A policy pauses the calls that it matches, whatever an agent’s config or a grant says. Where several match, the strictest of each term applies."
      actions={create}
    >
      <Loaded query={policies}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={ShieldCheck} title="No policies yet">
              Until there is one, each tool’s own default and each agent’s config decide what pauses.
            </EmptyState>
          ) : (
            <Rows label="Policies">
              {items.map((policy) => (
                <PolicyRow key={policy.id} policy={policy} editable={isAdmin} onChanged={policies.refetch} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={policies} />
    </Page>
  );
}

interface RowProps {
  policy: Listed;
  editable: boolean;
  onChanged: () => Promise<unknown>;
}

function PolicyRow({ policy, editable, onChanged }: RowProps) {
  const { id, name, enabled, agent_id, source, min_risk } = policy;
  const toggle = useMutation({
    mutationFn: () => request<Policy>('PATCH', `/v1/policies/${id}`, { enabled: !enabled }),
    async onSuccess(saved) {
      await onChanged();
      showToast({ key: id, kind: 'done', text: `“${name}” is ${saved.enabled ? 'enabled' : 'disabled'}.` });
    },
    onError: ({ message }) => showToast({ key: id, kind: 'failed', text: `Not changed. ${message}` }),
  });

  return (
    <Row>
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-2">
          <Link
            data-row
            to={`/policies/${id}`}
            className={clsx(ROW_LINK, 'wrap-anywhere', !enabled && 'text-ink-faint')}
          >
            {name}
          </Link>
          {policy.risk && <RiskBadge risk={policy.risk} />}
          {!enabled && <Badge>Disabled</Badge>}
        </div>
        <p className="text-ink-faint">
          <Name className="text-ink-soft">{policy.tool_pattern}</Name>
          {source && ` from ${SOURCE_LABELS[source]}`}
          {min_risk && ` of ${min_risk} risk or more`}
          {agent_id && (
            <>
              {' for '}
              <Name className="text-ink-soft">{agent_id}</Name>
            </>
          )}
          {` · ${describeTerms(policy)}`}
        </p>
        {policy.warnings.map((warning) => (
          <p key={warning} className="flex gap-1.5 wrap-anywhere text-warn">
            <TriangleAlert className="mt-px" />
            {warning}
          </p>
        ))}
      </div>
      <span className="shrink-0 text-ink-faint max-md:hidden">{counted(policy.tool_count, 'tool')}</span>
      {editable && (
        <button
          type="button"
          role="switch"
          aria-checked={enabled}
          aria-label={`Enable ${name}`}
          className="group relative grid h-10 w-11 shrink-0 place-items-center rounded-md"
          onClick={() => toggle.isPending || toggle.mutate()}
        >
          <span className="h-4.5 w-8 rounded-full bg-ink-faint p-0.5 group-aria-checked:bg-accent-fill">
            <span className="block size-3.5 rounded-full bg-on-fill group-aria-checked:translate-x-3.5 motion-safe:transition-transform" />
          </span>
        </button>
      )}
    </Row>
  );
}
