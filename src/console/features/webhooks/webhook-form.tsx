import { useState } from 'react';
import { APPROVER_ROLES } from '#core/roles.ts';
import { NOTICE_EVENTS, WEBHOOK_EVENTS } from '#core/webhook-events.ts';
import type { Webhook } from '#core/webhook.ts';
import { request } from '#console/data/http.ts';
import { refresh } from '#console/data/refresh.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { Checkbox } from '#console/ui/field.tsx';
import { FormDialog } from '#console/ui/form-dialog.tsx';
import { Segments } from '#console/ui/segments.tsx';
import { ShownOnce } from '#console/ui/shown-once.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { KINDS } from './webhooks.ts';

const NEW_KINDS = (['webhook', 'slack'] as const).map((value) => ({ value, label: KINDS[value].label }));

/** Adds a webhook, or changes the one given. */
export function WebhookForm({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }) {
  const [kind, setKind] = useState(webhook?.kind ?? 'webhook');
  const [secret, setSecret] = useState<string>();
  const submit = useSubmit(async (typed) => {
    const [name, url] = [typed.text('name') || undefined, typed.text('url') || undefined];
    const terms = { name, url, events: typed.all('events'), roles: typed.all('roles') };
    const saved = await (webhook
      ? request<{ secret?: string }>('PATCH', `/v1/webhooks/${webhook.id}`, terms)
      : request<{ secret?: string }>('POST', '/v1/webhooks', { kind, ...terms }));
    refresh();
    if (saved.secret) setSecret(saved.secret);
    else onClose();
  });

  if (secret) {
    return (
      <ShownOnce title="The signing secret" noun="secret" secret={secret} onClose={onClose}>
        Your receiver checks each delivery against it, with any Standard Webhooks library.
      </ShownOnce>
    );
  }
  const urlHint = kind === 'slack' ? 'The URL of an incoming webhook, from your Slack app.' : undefined;
  return (
    <FormDialog
      title={webhook ? `Edit ${webhook.name}` : 'New webhook'}
      verb={webhook ? 'Save' : 'Add webhook'}
      submit={submit}
      onClose={onClose}
    >
      {!webhook && <Segments label="Kind" value={kind} options={NEW_KINDS} onChange={setKind} />}
      {kind !== 'email' && (
        <TextField
          label="URL"
          name="url"
          type="url"
          placeholder="https://"
          autoComplete="off"
          required={!webhook}
          hint={webhook ? `Leave it empty to keep the one at ${webhook.host}.` : urlHint}
          data-autofocus
          submit={submit}
        />
      )}
      <TextField
        label="Name (optional)"
        name="name"
        required={false}
        defaultValue={webhook?.name}
        autoComplete="off"
        submit={submit}
      />
      <Choices
        key={kind}
        legend="Events"
        name="events"
        options={kind === 'webhook' ? WEBHOOK_EVENTS : NOTICE_EVENTS}
        chosen={webhook?.events}
        error={submit.errorAt('events')}
      />
      <Choices
        legend="New and escalated requests that need"
        name="roles"
        options={APPROVER_ROLES}
        chosen={webhook?.roles}
        error={submit.errorAt('roles')}
      />
    </FormDialog>
  );
}

interface ChoicesProps {
  legend: string;
  name: string;
  options: readonly string[];
  chosen?: readonly string[];
  error?: string;
}

function Choices({ legend, name, options, chosen = options, error }: ChoicesProps) {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="grid grid-cols-2 gap-x-3">
        {options.map((option) => (
          <Checkbox
            key={option}
            name={name}
            value={option}
            label={option}
            defaultChecked={chosen.includes(option)}
          />
        ))}
      </div>
      {error && (
        <p role="alert" className="mt-1 text-xs text-danger">
          {error}
        </p>
      )}
    </fieldset>
  );
}
