import { ArrowUpRight, Bell as BellIcon, Timer } from 'lucide-react';
import { Link } from 'react-router';
import { oneLine } from '#core/text/invisible.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { setPreferences, usePreferences } from '#console/data/preferences.ts';
import { Countdown } from '#console/deciding/countdown.tsx';
import { IconButton } from '#console/ui/button.tsx';
import { MENU_ITEM, Popover } from '#console/ui/popover.tsx';
import { ALERT_TITLES, useDesktopNotifications } from './desktop.ts';
import { useAlerts } from './use-alerts.ts';

export function Bell() {
  const loaded = useAlerts();
  useDesktopNotifications(loaded);
  const alerts = loaded ?? [];
  const seen = usePreferences((preferences) => preferences.seenNotifications);
  const unseen = alerts.filter(({ key }) => !seen.includes(key)).length;
  const label = unseen > 0 ? `Notifications, ${unseen} new` : 'Notifications';

  return (
    <>
      <span role="status" className="sr-only">
        {unseen > 0 && label}
      </span>
      <Popover
        label="Notifications"
        className="w-80"
        onOpen={() => setPreferences({ seenNotifications: alerts.map(({ key }) => key) })}
        trigger={(trigger) => (
          <IconButton {...trigger} label={label} size="md" className="relative px-0!">
            <BellIcon />
            {unseen > 0 && (
              <span className="absolute top-1/2 left-1/2 size-2 translate-x-0.5 -translate-y-2.5 rounded-full bg-danger-fill ring-2 ring-canvas" />
            )}
          </IconButton>
        )}
      >
        <p className="px-2 pt-1.5 pb-1 text-xs font-medium text-ink-faint">Needs attention</p>
        {alerts.length === 0 && (
          <p className="px-2 pb-3 text-ink-soft">Nothing has escalated or is about to expire.</p>
        )}
        {alerts.map(({ key, kind, approval }) => (
          <Link key={key} to={approvalPath(approval.id)} className={MENU_ITEM}>
            {kind === 'expiring' ? <Timer className="text-danger" /> : <ArrowUpRight className="text-warn" />}
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{oneLine(approval.display_name, 80)}</span>
              <span className="block truncate text-xs text-ink-faint">
                {ALERT_TITLES[kind]} · {oneLine(approval.agent_id, 60)}
              </span>
            </span>
            <span className="text-xs text-ink-faint">
              <Countdown of={approval} />
            </span>
          </Link>
        ))}
      </Popover>
    </>
  );
}
