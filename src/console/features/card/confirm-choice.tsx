import { useState } from 'react';
import type { Approval } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import { keyArguments } from '#core/schema/key-arguments.ts';
import { counted } from '#core/text/counted.ts';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import type { Choice } from '#console/deciding/send-decision.tsx';
import { nameOf } from '#console/deciding/wording.ts';
import { Confirm } from '#console/ui/confirm.tsx';
import { Field, Select } from '#console/ui/field.tsx';

const GRANT_DAYS = [1, 7, 30, 90, 365];

export function needsConfirming({ risk }: Approval, { action, scope }: Choice): boolean {
  const approves = action === 'approve' || action === 'edit';
  return action === 'cancel' || scope === 'always' || (approves && risk === 'critical');
}

interface Props {
  approval: Approval;
  choice: Choice;
  onConfirm: (choice: Choice) => void;
  onDismiss: () => void;
}

export function ConfirmChoice({ approval, choice, onConfirm, onDismiss }: Props) {
  const [days, setDays] = useState(30);
  const agent = <LiteralText text={approval.agent_id} />;
  const tool = <Name text={approval.tool} />;

  if (choice.action === 'cancel') {
    return (
      <Confirm
        title="Cancel this run?"
        confirmLabel="Cancel the run"
        danger
        onConfirm={() => onConfirm(choice)}
        onDismiss={onDismiss}
      >
        <p>The run of {agent} ends. Neither this call nor any other that it is waiting on will run.</p>
      </Confirm>
    );
  }

  const standing = choice.scope === 'always';
  const args = choice.edited_args ?? currentArgs(approval);
  return (
    <Confirm
      title={standing ? 'Approve from now on?' : `Approve ${nameOf(approval)}?`}
      confirmLabel="Confirm approval"
      danger={approval.risk === 'critical'}
      onConfirm={() => onConfirm(standing ? { ...choice, grant_days: days } : choice)}
      onDismiss={onDismiss}
    >
      <p>
        {approval.risk === 'critical' && <strong className="font-semibold">This is a critical risk. </strong>}
        You let {agent} run {tool}
        {choice.scope &&
          ` now, and with any arguments ${standing ? 'until this expires or is revoked' : 'for the rest of this session'}`}
        .
      </p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 rounded-lg bg-sunken px-3 py-2 empty:hidden">
        {keyArguments(approval.requested_action.schema, args, 4).map(({ label, text }, at) => (
          <div key={at} className="contents">
            <dt className="max-w-40 truncate text-ink-faint">{label}</dt>
            <dd className="font-mono wrap-anywhere">{text}</dd>
          </div>
        ))}
      </dl>
      {standing && (
        <Field label="Expires after">
          {(control) => (
            <Select {...control} value={days} onChange={({ target }) => setDays(Number(target.value))}>
              {GRANT_DAYS.map((option) => (
                <option key={option} value={option}>
                  {counted(option, 'day')}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
    </Confirm>
  );
}

function Name({ text }: { text: string }) {
  return (
    <span className="font-mono wrap-anywhere">
      <LiteralText text={text} />
    </span>
  );
}
