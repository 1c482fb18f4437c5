import { Ticket } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Page as ListPage } from '#core/fields.ts';
import type { Grant } from '#core/grant.ts';
import { counted } from '#core/text/counted.ts';
import { shortDuration } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { MoreRows, Row, ROW_LINK, Rows } from '#console/ui/rows.tsx';
import { Segments } from '#console/ui/segments.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { TimeAgo, timeTooltip } from '#console/ui/time.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';

const VIEWS = [
  { value: '', label: 'Granted' },
  { value: 'standing', label: 'Standing' },
  { value: 'revoked', label: 'Revoked' },
] as const;

export function GrantsPage() {
  const [{ only }, setView] = useUrlState('only');
  const [revoking, setRevoking] = useState<Grant>();
  const grants = usePages<ListPage<Grant>>('/v1/grants', { only }, { liveOn: eventsAbout('grant') });

  return (
    <Page
      title="Grants"
      description="A grant lets one agent call one tool without asking again. It never gets past a policy or a mandatory tool."
    >
      <Segments label="Show" value={only} options={VIEWS} onChange={(view) => setView({ only: view })} />
      <Loaded query={grants}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Ticket} title={only ? `No ${only} grants` : 'No grants'}>
              A reviewer makes one by approving for the session, and an admin by approving always.
            </EmptyState>
          ) : (
            <Rows label="Grants">
              {items.map((grant) => (
                <GrantRow key={grant.id} grant={grant} onRevoke={() => setRevoking(grant)} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={grants} />
      {revoking && <Revoke grant={revoking} onDismiss={() => setRevoking(undefined)} />}
    </Page>
  );
}

function GrantRow({ grant, onRevoke }: { grant: Grant; onRevoke: () => void }) {
  const { tool, agent_id, expires_at, revoked_at, uses, last_used_at } = grant;
  const mayRevoke = useHasRole(grant.scope === 'always' ? 'admin' : 'reviewer');
  const left = useClock((now) => {
    const ms = expires_at ? Date.parse(expires_at) - now : undefined;
    return ms === undefined ? undefined : ms > 0 && shortDuration(ms);
  });

  return (
    <Row className="max-md:flex-wrap">
      <div className="min-w-0 flex-1 max-md:basis-full">
        <Link data-row to={`/approvals/${grant.approval_id}`} className={ROW_LINK}>
          <Name>{tool}</Name> <span className="font-normal text-ink-faint">for</span> <Name>{agent_id}</Name>
        </Link>
        <p className="mt-0.5 wrap-anywhere text-ink-faint">
          Granted by {grant.granted_by_name} <TimeAgo at={grant.created_at} className="relative" />
          {' · '}
          {uses === 0 ? 'never used' : `used ${uses === 1 ? 'once' : counted(uses, 'time')}, last `}
          {last_used_at && <TimeAgo at={last_used_at} className="relative" />}
        </p>
      </div>
      {revoked_at ? (
        <Badge className="relative">
          Revoked <TimeAgo at={revoked_at} />
        </Badge>
      ) : expires_at ? (
        <Badge tone={left ? 'accent' : 'neutral'} className="relative">
          <time {...timeTooltip(expires_at)}>{left ? `Standing, ${left} left` : 'Expired'}</time>
        </Badge>
      ) : (
        <Badge className="relative" title={`Session ${grant.session_id}`}>
          For one session
        </Badge>
      )}
      {mayRevoke && !revoked_at && left !== false && (
        <Button className="relative ml-auto" aria-label={`Revoke ${tool} for ${agent_id}`} onClick={onRevoke}>
          Revoke
        </Button>
      )}
    </Row>
  );
}

function Revoke({ grant: { id, agent_id, tool }, onDismiss }: { grant: Grant; onDismiss: () => void }) {
  return (
    <ConfirmChange
      title="Revoke this grant?"
      confirmLabel="Revoke grant"
      change={() => request('DELETE', `/v1/grants/${id}`)}
      done="The grant is revoked."
      onDismiss={onDismiss}
    >
      <p>
        When <Name>{agent_id}</Name> next calls <Name>{tool}</Name>, it waits for approval again, unless
        another grant covers it.
      </p>
    </ConfirmChange>
  );
}
