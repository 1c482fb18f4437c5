import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Webhook } from '#core/webhook.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Page } from '#console/ui/page.tsx';
import { Row, ROW_LINK, Rows } from '#console/ui/rows.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { WebhookForm } from './webhook-form.tsx';
import { describeWebhook, KINDS, useWebhooks } from './webhooks.ts';

export function WebhooksPage() {
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" onClick={() => setAdding(true)}>
      <Plus /> New webhook
    </Button>
  );

  return (
    <Page
      title="Webhooks"
      description="Tell your own systems, or a Slack channel, of requests and their outcomes. No message holds a call’s arguments."
      actions={add}
    >
      <Loaded query={useWebhooks()}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KINDS.webhook.icon} title="No webhooks">
              Email appears here too, once the server has been given an SMTP server.
            </EmptyState>
          ) : (
            <Rows label="Webhooks">
              {items.map((webhook) => (
                <WebhookRow key={webhook.id} webhook={webhook} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {adding && <WebhookForm onClose={() => setAdding(false)} />}
    </Page>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }) {
  const { label, icon: Icon } = KINDS[webhook.kind];
  return (
    <Row>
      <Icon role="img" aria-hidden={false} aria-label={label} className="text-ink-faint" />
      <div className="min-w-0 flex-1">
        <Link data-row to={`/webhooks/${webhook.id}`} className={ROW_LINK}>
          <bdi className="wrap-anywhere">{webhook.name}</bdi>
        </Link>
        <p className="mt-0.5 truncate text-ink-faint">{describeWebhook(webhook)}</p>
      </div>
      {!webhook.enabled ? (
        <Badge tone="warn">Paused</Badge>
      ) : (
        webhook.failing && <Badge tone="danger">Failing</Badge>
      )}
    </Row>
  );
}
