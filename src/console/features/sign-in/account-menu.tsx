import { CircleUser, LockKeyhole, LogOut } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { messageOf } from '#core/text/message-of.ts';
import { request } from '#console/data/http.ts';
import { restartConsole } from '#console/data/restart.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { IconButton } from '#console/ui/button.tsx';
import { FormDialog } from '#console/ui/form-dialog.tsx';
import { MenuItem, Popover } from '#console/ui/popover.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { NewPassword } from './new-password.tsx';

export function AccountMenu() {
  const navigate = useNavigate();
  const [changing, setChanging] = useState(false);

  async function signOut() {
    try {
      await request('POST', '/auth/sign-out');
      await navigate('/sign-in');
      restartConsole();
    } catch (error) {
      showToast({ kind: 'failed', text: `You are still signed in. ${messageOf(error)}` });
    }
  }

  return (
    <>
      <Popover
        label="Account"
        side="above-end"
        className="w-48"
        trigger={(props) => (
          <IconButton label="Account" {...props}>
            <CircleUser />
          </IconButton>
        )}
      >
        <MenuItem onClick={() => setChanging(true)}>
          <LockKeyhole /> Change password…
        </MenuItem>
        <MenuItem onClick={signOut}>
          <LogOut /> Sign out
        </MenuItem>
      </Popover>
      {changing && <ChangePassword onClose={() => setChanging(false)} />}
    </>
  );
}

function ChangePassword({ onClose }: { onClose: () => void }) {
  const submit = useSubmit(async (typed) => {
    await request('POST', '/auth/password', {
      current: typed.text('current'),
      password: typed.text('password'),
    });
    showToast({ kind: 'done', text: 'Your password is changed, and your other devices are signed out.' });
    onClose();
  });
  return (
    <FormDialog title="Change your password" verb="Change password" submit={submit} onClose={onClose}>
      <TextField
        label="Current password"
        name="current"
        type="password"
        autoComplete="current-password"
        data-autofocus
        submit={submit}
      />
      <NewPassword label="New password" submit={submit} />
    </FormDialog>
  );
}
