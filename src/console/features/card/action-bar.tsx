import { Ellipsis } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { Action, Approval, Scope } from '#core/approval.ts';
import { useCommand } from '#console/data/commands.ts';
import type { Draft } from '#console/data/drafts.ts';
import { VERBS } from '#console/deciding/wording.ts';
import { Button, IconButton } from '#console/ui/button.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';
import { MenuItem, Popover } from '#console/ui/popover.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import type { Deciding } from './use-deciding.tsx';

interface Props {
  approval: Approval;
  onPanel: (panel: Draft['panel']) => void;
}

export function ActionBar({ deciding, ...props }: Props & { deciding: Deciding }) {
  const { approval, onPanel } = props;
  const { not_allowed } = approval;
  const whyNot = (scope: Scope) => not_allowed.approve ?? not_allowed[scope];

  const unless = (reason: string | undefined, run: () => void) => () =>
    reason ? showToast({ key: 'not-allowed', kind: 'info', text: reason }) : run();
  const approve = (scope: Scope) =>
    unless(whyNot(scope), () =>
      deciding.decide({ action: 'approve', scope: scope === 'once' ? undefined : scope }),
    );
  const cancelRun = unless(not_allowed.cancel, () => deciding.decide({ action: 'cancel' }));
  useCommand('approve', approve('once'));
  useCommand('approveForSession', approve('session'));
  useCommand('cancelRun', cancelRun);

  const reason = approval.held ? undefined : (not_allowed.approve ?? not_allowed.edit);
  return (
    <>
      {reason && <p className="w-full wrap-anywhere text-ink-soft">{reason}</p>}
      <ActionButton
        approval={approval}
        action="approve"
        keys="A"
        variant="primary"
        busy={deciding.isSending || deciding.isUnread}
        onClick={approve('once')}
      />
      <ActionButton approval={approval} action="edit" keys="E" onClick={() => onPanel('edit')} />
      <SkipButtons {...props} />
      <Popover
        label="More actions"
        side="above-end"
        className="w-80"
        trigger={(trigger) => (
          <IconButton {...trigger} label="More actions" size="md" className="md:ml-auto">
            <Ellipsis />
          </IconButton>
        )}
      >
        <MenuItem
          whyNot={whyNot('session')}
          hint="This agent may use this tool without asking until the session ends."
          onClick={approve('session')}
        >
          <span className="flex-1">Approve for the session</span>
          <KeyHint keys="⇧ A" />
        </MenuItem>
        <MenuItem
          whyNot={whyNot('always')}
          hint="In every session, for as long as you choose."
          onClick={approve('always')}
        >
          Approve from now on…
        </MenuItem>
        <MenuItem
          whyNot={not_allowed.cancel}
          hint="Ends the run, with all that it is waiting on."
          onClick={cancelRun}
        >
          Cancel the run…
        </MenuItem>
      </Popover>
    </>
  );
}

/** The two ways to answer without running the tool. */
export function SkipButtons({ approval, onPanel }: Props) {
  return (
    <>
      <ActionButton approval={approval} action="reject" keys="D" onClick={() => onPanel('reject')} />
      <ActionButton approval={approval} action="respond" keys="R" onClick={() => onPanel('respond')} />
    </>
  );
}

type ActionButtonProps = ComponentProps<typeof Button> & {
  approval: Approval;
  action: Action;
  keys: string;
  busy?: boolean;
};

function ActionButton({ approval, action, keys, busy, ...props }: ActionButtonProps) {
  const whyNot = approval.not_allowed[action];
  return (
    <Button
      disabled={busy || whyNot !== undefined}
      title={whyNot}
      aria-keyshortcuts={keys}
      className="max-md:flex-1 max-md:px-2"
      {...props}
    >
      {VERBS[action].plain}
      <KeyHint keys={keys} />
    </Button>
  );
}
