import { clsx } from 'clsx';
import { Keyboard } from 'lucide-react';
import { Link, useLocation } from 'react-router';
import { formatNumber } from '#core/text/counted.ts';
import { useMe } from '#console/data/me.ts';
import { useSummary } from '#console/data/summary.ts';
import { IconButton } from '#console/ui/button.tsx';
import { lazy } from '#console/ui/lazy.tsx';
import type { Place } from '#console/ui/place.ts';

const AccountMenu = lazy(
  async () => (await import('#console/features/sign-in/account-menu.tsx')).AccountMenu,
  { quiet: true },
);

export function Brand() {
  return (
    <span className="mr-auto flex items-center gap-2 text-base font-semibold">
      <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" className="size-5" />
      Countersign
    </span>
  );
}

interface Props {
  places: Place[];
  onNavigate?: () => void;
  onShortcuts: () => void;
}

export function Sidebar({ places, onNavigate, onShortcuts }: Props) {
  const here = useCurrentPlace(places);
  return (
    <>
      <nav aria-label="Main" className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto px-2 py-1">
        {[...Map.groupBy(places, (place) => place.section)].map(([section, members], at) => (
          <div key={section} className="flex flex-col gap-px">
            {at > 0 && <p className="px-2 pb-1 text-xs font-medium text-ink-faint">{section}</p>}
            {members.map((place) => (
              <Link
                key={place.label}
                to={place.to}
                aria-current={place === here ? 'page' : undefined}
                className={clsx(
                  'flex h-8 items-center gap-2.5 rounded-md px-2 font-medium -outline-offset-2 hover:bg-hover max-lg:h-10',
                  place === here ? 'bg-hover text-ink' : 'text-ink-soft',
                )}
                onClick={onNavigate}
                onPointerEnter={place.preload}
              >
                <place.icon />
                <span className="flex-1 truncate">{place.label}</span>
                {place === places[0] && <InboxCount />}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <Account onShortcuts={onShortcuts} />
    </>
  );
}

function useCurrentPlace(places: Place[]): Place | undefined {
  const { pathname, search } = useLocation();
  const [, first = ''] = pathname.split('/');
  const path =
    first !== 'approvals' ? `/${first}` : new URLSearchParams(search).has('status') ? '/history' : '/';
  return places.find(({ to }) => to === path + search) ?? places.find(({ to }) => to === path);
}

function InboxCount() {
  const count = useSummary()?.counts.mine;
  return count ? <span className="text-xs text-ink-soft">{formatNumber(count)}</span> : null;
}

function Account({ onShortcuts }: Pick<Props, 'onShortcuts'>) {
  const me = useMe();
  return (
    <div className="flex h-14 shrink-0 items-center gap-0.5 pr-2 pl-4">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{me?.name}</p>
        <p className="truncate text-xs text-ink-faint">{me && `${me.role} · ${me.tenant_name}`}</p>
      </div>
      <IconButton label="Keyboard shortcuts" onClick={onShortcuts}>
        <Keyboard />
      </IconButton>
      {me?.host === 'server' && <AccountMenu />}
    </div>
  );
}
