import { useState } from 'react';
import { formatNumber } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { FeedbackForm } from '#console/deciding/feedback-form.tsx';
import { VERBS } from '#console/deciding/wording.ts';
import { Button } from '#console/ui/button.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';
import { ConfirmBulk } from './confirm-bulk.tsx';
import { Failures } from './failures.tsx';
import { clearSelection, useSelection, type Chosen } from './selection.ts';
import { sendBulk, useBulkProgress, type Progress } from './send-bulk.tsx';

export function BulkBar() {
  const count = useSelection(({ chosen }) => chosen.size);
  const progress = useBulkProgress();
  // Kept here, so that it is still there after a bulk that failed.
  const [feedback, setFeedback] = useState('');
  if (count === 0 && !progress) {
    if (feedback) setFeedback('');
    return null;
  }
  return (
    <div
      role="group"
      aria-label="Selection"
      className="col-span-full row-start-3 flex flex-wrap items-center gap-2 border-t bg-sunken px-4 py-3"
    >
      {progress ? (
        <Sending {...progress} />
      ) : (
        <Choices count={count} feedback={feedback} onFeedback={setFeedback} />
      )}
    </div>
  );
}

function Sending({ action, sent, total, stop }: Progress) {
  const text = `${VERBS[action].doing} ${formatNumber(sent)} of ${formatNumber(total)}…`;
  return (
    <>
      <span className="font-medium">{text}</span>
      <progress aria-label={text} value={sent} max={total} className="mx-2 flex-1 accent-accent-fill" />
      <Button onClick={stop}>Stop</Button>
    </>
  );
}

interface ChoicesProps {
  count: number;
  feedback: string;
  onFeedback: (feedback: string) => void;
}

const chosenNow = () => [...useSelection.getState().chosen.values()];

function Choices({ count, feedback, onFeedback }: ChoicesProps) {
  const [panel, setPanel] = useState<'reject' | 'respond'>();
  const [confirming, setConfirming] = useState<Chosen[]>();
  const approve = () => setConfirming(chosenNow());
  useCommand('approve', !panel && approve);
  useCommand('reject', () => setPanel('reject'));
  useCommand('respond', () => setPanel('respond'));
  useCommand('back', !panel && clearSelection);

  const number = formatNumber(count);
  const labels = {
    approve: `Approve ${number}`,
    reject: `Decline ${number}`,
    respond: `Respond to ${number}`,
  };
  if (panel) {
    return (
      <FeedbackForm
        key={panel}
        action={panel}
        value={feedback}
        submitLabel={labels[panel]}
        focusRequests={1}
        onChange={onFeedback}
        onSubmit={(text) => void sendBulk(chosenNow(), panel, text)}
        onCancel={() => setPanel(undefined)}
      />
    );
  }
  return (
    <>
      <Failures />
      <div className="flex items-center gap-2 max-md:w-full max-md:justify-between md:mr-auto">
        <span role="status" className="font-medium">
          {number} selected
        </span>
        <Button variant="ghost" size="sm" onClick={clearSelection}>
          Clear
          <KeyHint keys="Esc" />
        </Button>
      </div>
      <Button variant="primary" className="max-md:flex-1" onClick={approve}>
        {labels.approve}
        <KeyHint keys="A" />
      </Button>
      <Button className="max-md:flex-1" onClick={() => setPanel('reject')}>
        {labels.reject}
        <KeyHint keys="D" />
      </Button>
      <Button className="max-md:flex-1" onClick={() => setPanel('respond')}>
        {labels.respond}
        <KeyHint keys="R" />
      </Button>
      {confirming && (
        <ConfirmBulk
          chosen={confirming}
          onConfirm={() => void sendBulk(confirming, 'approve')}
          onDismiss={() => setConfirming(undefined)}
        />
      )}
    </>
  );
}
