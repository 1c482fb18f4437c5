import { useEffect, useEffectEvent, useRef } from 'react';
import { useNavigate } from 'react-router';
import { atLeast, type Rank } from '#core/roles.ts';
import { oneLine } from '#core/text/invisible.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { onEvent } from '#console/data/live.ts';
import { useMe } from '#console/data/me.ts';
import { usePreferences } from '#console/data/preferences.ts';
import type { Alert } from './use-alerts.ts';

export const ALERT_TITLES = { expiring: 'About to expire', escalated: 'Escalated' };

export function useDesktopNotifications(alerts: Alert[] | undefined): void {
  const navigate = useNavigate();
  const role = useMe()?.role ?? 'viewer';

  const notify = useEffectEvent((title: string, name: string, id: string) => {
    if (!usePreferences.getState().desktopNotifications || document.hasFocus()) return;
    try {
      // With one tag a kind, a burst or a second tab replaces the notification and adds none.
      new Notification(title, { body: oneLine(name, 100), tag: title }).onclick = () => {
        focus();
        void navigate(approvalPath(id));
      };
    } catch {
      // Phones have no such constructor.
    }
  });

  useEffect(
    () =>
      onEvent(({ action, approval_id, data }) => {
        if (action !== 'approval.required' || !approval_id) return;
        const { assignee_role, display_name } = data as { assignee_role: Rank; display_name: string };
        if (atLeast(role, assignee_role)) notify('Approval needed', display_name, approval_id);
      }),
    [role],
  );

  const known = useRef<Alert[]>(undefined);
  useEffect(() => {
    const before = known.current;
    known.current = alerts;
    for (const { key, kind, approval } of (before && alerts) ?? [])
      if (!before?.some((old) => old.key === key))
        notify(ALERT_TITLES[kind], approval.display_name, approval.id);
  }, [alerts]);
}
