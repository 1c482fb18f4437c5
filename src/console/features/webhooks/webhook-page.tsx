import { Compass } from 'lucide-react';
import { useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { Webhook } from '#core/webhook.ts';
import { request } from '#console/data/http.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page } from '#console/ui/page.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { act } from './act.ts';
import { Deliveries } from './deliveries.tsx';
import { WebhookForm } from './webhook-form.tsx';
import { describeWebhook, KINDS, useWebhooks } from './webhooks.ts';

export function WebhookPage() {
  const { id } = useParams();
  const webhooks = useWebhooks();
  const webhook = webhooks.data?.items.find((item) => item.id === id);
  if (webhook) return <Found webhook={webhook} />;

  const back = (
    <Link to="/webhooks" className={buttonClass()}>
      Go to webhooks
    </Link>
  );
  return (
    <Page title="Webhook">
      <Loaded query={webhooks}>
        {() => <EmptyState icon={Compass} title="There is no such webhook" action={back} />}
      </Loaded>
    </Page>
  );
}

function Found({ webhook }: { webhook: Webhook }) {
  const { kind, name, enabled } = webhook;
  const path = `/v1/webhooks/${webhook.id}`;
  const navigate = useNavigate();
  const [doing, setDoing] = useState<'edit' | 'delete'>();
  const close = () => setDoing(undefined);

  const actions = (
    <>
      <Button onClick={() => act(request('POST', `${path}/test`), () => 'A test is queued.')}>
        Send a test
      </Button>
      <Button
        onClick={() =>
          act(request('PATCH', path, { enabled: !enabled }), () => (enabled ? 'Paused.' : 'Resumed.'))
        }
      >
        {enabled ? 'Pause' : 'Resume'}
      </Button>
      <Button onClick={() => setDoing('edit')}>Edit</Button>
      {kind !== 'email' && <Button onClick={() => setDoing('delete')}>Delete</Button>}
    </>
  );
  return (
    <Page title={name} description={`${KINDS[kind].label} · ${describeWebhook(webhook)}`} actions={actions}>
      {!enabled && (
        <Notice tone="warn">Nothing is sent while this is paused. It catches up when you resume it.</Notice>
      )}
      <Deliveries path={path} />
      {doing === 'edit' && <WebhookForm webhook={webhook} onClose={close} />}
      {doing === 'delete' && (
        <ConfirmChange
          title={`Delete ${name}?`}
          confirmLabel="Delete webhook"
          done="The webhook is deleted."
          change={() => request('DELETE', path).then(() => navigate('/webhooks'))}
          onDismiss={close}
        >
          <p>Its delivery log goes with it, and what has not been sent yet never will be.</p>
        </ConfirmChange>
      )}
    </Page>
  );
}
