import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '#core/text/message-of.ts';
import { request } from '#console/data/http.ts';
import { Button } from '#console/ui/button.tsx';
import { Popover } from '#console/ui/popover.tsx';
import { showToast } from '#console/ui/toasts.tsx';

interface Props {
  name: string;
  icon: LucideIcon;
  /** The current setting. Without one the button shows its name, where there is room. */
  value?: string;
  children: ReactNode;
}

export function BarMenu({ name, icon: Icon, value, children }: Props) {
  return (
    <Popover
      label={name}
      side="below-end"
      className="w-64 text-sm"
      trigger={(opens) => (
        <Button variant="ghost" size="sm" aria-label={value ? `${name}: ${value}` : name} {...opens}>
          <Icon />
          {value ?? <span className="max-md:hidden">{name}</span>}
        </Button>
      )}
    >
      {children}
    </Popover>
  );
}

export const DEMO_TOAST = 'demo';

/** The backend itself tells every tab of the outcome, so only a failure is left to show. */
export async function postToDemo(control: 'clock' | 'reset', body: object): Promise<void> {
  await request('POST', `/v1/demo/${control}`, body).catch((error: unknown) =>
    showToast({ key: DEMO_TOAST, kind: 'failed', text: messageOf(error) }),
  );
}
