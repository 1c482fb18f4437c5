import { Send } from 'lucide-react';
import { Link } from 'react-router';
import type { Page } from '#core/fields.ts';
import { counted } from '#core/text/counted.ts';
import { shortDuration } from '#core/time.ts';
import type { Delivery } from '#core/webhook.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { useClock } from '#console/data/clock.ts';
import { request } from '#console/data/http.ts';
import { usePages } from '#console/data/pages.ts';
import { Badge, type Tone } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Name } from '#console/ui/name.tsx';
import { MoreRows, Row, Rows, TEXT_LINK } from '#console/ui/rows.tsx';
import { Segments } from '#console/ui/segments.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { TimeAgo } from '#console/ui/time.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';
import { act } from './act.ts';
import { FRESHNESS } from './webhooks.ts';

const STATUSES: Record<Delivery['status'], { label: string; tone: Tone }> = {
  delivered: { label: 'Delivered', tone: 'ok' },
  pending: { label: 'Pending', tone: 'warn' },
  failed: { label: 'Failed', tone: 'danger' },
  skipped: { label: 'Skipped', tone: 'neutral' },
};

const VIEWS = [
  { value: '', label: 'All deliveries' },
  { value: 'pending', label: 'Pending' },
  { value: 'failed', label: 'Failed' },
] as const;

/** `path` is the webhook's, in the API. */
export function Deliveries({ path }: { path: string }) {
  const [{ status }, setView] = useUrlState('status');
  const deliveries = usePages<Page<Delivery>>(`${path}/deliveries`, { status }, FRESHNESS);
  const replayFailed = () =>
    act(
      request<{ replayed: number }>('POST', `${path}/replay`),
      ({ replayed }) => `Queued ${replayed} again.`,
    );

  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <Segments
          label="Show"
          value={status}
          options={VIEWS}
          onChange={(view) => setView({ status: view })}
        />
        {deliveries.data?.items.some((delivery) => delivery.status === 'failed') && (
          <Button onClick={replayFailed}>Replay all failed</Button>
        )}
      </div>
      <Loaded query={deliveries}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Send} title={status ? `No ${status} deliveries` : 'Nothing has been sent yet'}>
              A delivery is retried for about a day, and stays in this log for 30 days.
            </EmptyState>
          ) : (
            <Rows label="Deliveries">
              {items.map((delivery) => (
                <DeliveryRow
                  key={delivery.id}
                  delivery={delivery}
                  path={`${path}/deliveries/${delivery.id}`}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={deliveries} />
    </>
  );
}

function DeliveryRow({ delivery, path }: { delivery: Delivery; path: string }) {
  const { id, type, status, approval_id, recipient, outcome, attempts, next_attempt_at } = delivery;
  const next = useClock((now) => {
    const wait = next_attempt_at && outcome ? Date.parse(next_attempt_at) - now : 0;
    return wait > 0 && `next in ${shortDuration(wait)}`;
  });
  const facts = [recipient, outcome, attempts > 1 && counted(attempts, 'attempt'), next].filter(Boolean);

  return (
    <Row data-row tabIndex={-1}>
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {approval_id ? (
            <Link to={approvalPath(approval_id)} className={TEXT_LINK}>
              {type}
            </Link>
          ) : (
            type
          )}
          <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
        </p>
        <p className="mt-0.5 wrap-anywhere text-ink-faint">
          <TimeAgo at={delivery.created_at} />
          {['', ...facts].join(' · ')}
        </p>
      </div>
      <Name className="text-ink-faint max-md:hidden">{id}</Name>
      <Button
        aria-label={`Replay ${type}`}
        onClick={() => act(request('POST', `${path}/replay`), () => 'Queued again.')}
      >
        Replay
      </Button>
    </Row>
  );
}
