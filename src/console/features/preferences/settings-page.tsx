import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { atLeast } from '#core/roles.ts';
import { useMe } from '#console/data/me.ts';
import { setPreferences, usePreferences, type Preferences } from '#console/data/preferences.ts';
import { IconButton } from '#console/ui/button.tsx';
import { Select } from '#console/ui/field.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page, Section } from '#console/ui/page.tsx';
import { EscalationSetting } from './escalation-setting.tsx';
import { Setting, SettingList } from './setting.tsx';

const HOLDS = [0, 3, 5, 10, 20, 30];

export function SettingsPage() {
  const me = useMe();
  const { theme, holdSeconds, singleKeys, desktopNotifications, savedViews } = usePreferences();
  const [problem, setProblem] = useState<string>();
  const change = (next: Partial<Preferences>) =>
    setProblem(
      setPreferences(next)
        ? undefined
        : 'The browser’s storage is full or blocked, so this lasts until the tab closes.',
    );

  async function allowNotifications(wanted: boolean) {
    if (!wanted || ('Notification' in window && (await Notification.requestPermission()) === 'granted'))
      return change({ desktopNotifications: wanted });
    setProblem(
      'The browser does not let this site notify you. It needs HTTPS, and your permission in the site’s settings.',
    );
  }

  return (
    <Page title="Settings">
      <div className="flex max-w-2xl flex-col gap-6">
        {problem && <Notice tone="danger">{problem}</Notice>}
        <Section title="Yours, in this browser">
          <SettingList>
            <Setting
              label="Time to undo"
              hint="A decision waits this long before it takes effect, even if you close the tab."
            >
              {(control) => (
                <Select
                  {...control}
                  value={holdSeconds}
                  onChange={({ target }) => change({ holdSeconds: Number(target.value) })}
                >
                  {HOLDS.map((seconds) => (
                    <option key={seconds} value={seconds}>
                      {seconds ? `${seconds} seconds` : 'None'}
                    </option>
                  ))}
                </Select>
              )}
            </Setting>
            <Setting label="Theme" hint="Light, dark, or as your device is set.">
              {(control) => (
                <Select
                  {...control}
                  value={theme}
                  onChange={({ target }) => change({ theme: target.value as typeof theme })}
                >
                  <option value="system">System</option>
                  <option value="light">Light</option>
                  <option value="dark">Dark</option>
                </Select>
              )}
            </Setting>
            <Setting
              label="Single-key shortcuts"
              hint="Turn them off if you use speech input, or press keys by accident."
            >
              {(control) => (
                <input
                  {...control}
                  type="checkbox"
                  className="size-4"
                  checked={singleKeys}
                  onChange={({ target }) => change({ singleKeys: target.checked })}
                />
              )}
            </Setting>
            <Setting
              label="Desktop notifications"
              hint="For new, escalated and expiring requests while this tab is not in front. They hold no arguments."
            >
              {(control) => (
                <input
                  {...control}
                  type="checkbox"
                  className="size-4"
                  checked={desktopNotifications}
                  onChange={({ target }) => allowNotifications(target.checked)}
                />
              )}
            </Setting>
          </SettingList>
        </Section>
        {savedViews.length > 0 && (
          <Section title="Saved views">
            <SettingList>
              {savedViews.map((view) => (
                <div key={view.name} className="flex items-center justify-between gap-3 px-4 py-2">
                  <Link to={`/${view.search}`} className="truncate font-medium hover:underline">
                    {view.name}
                  </Link>
                  <IconButton
                    label={`Delete ${view.name}`}
                    onClick={() => change({ savedViews: savedViews.filter((other) => other !== view) })}
                  >
                    <Trash2 />
                  </IconButton>
                </div>
              ))}
            </SettingList>
          </Section>
        )}
        {me && atLeast(me.role, 'admin') && (
          <Section title={`For everyone in ${me.tenant_name}`}>
            <EscalationSetting share={me.settings.escalation_share} />
          </Section>
        )}
      </div>
    </Page>
  );
}
