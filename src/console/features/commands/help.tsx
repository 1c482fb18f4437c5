import { Fragment } from 'react';
import { COMMANDS } from '#console/data/commands.ts';
import { setPreferences, usePreferences } from '#console/data/preferences.ts';
import { Dialog } from '#console/ui/dialog.tsx';
import { Checkbox } from '#console/ui/field.tsx';
import { Keys } from './keys.tsx';

export function Shortcuts({ onDismiss }: { onDismiss: () => void }) {
  const singleKeys = usePreferences((preferences) => preferences.singleKeys);
  return (
    <Dialog title="Keyboard shortcuts" wide onDismiss={onDismiss}>
      <dl className="gap-10 md:columns-2">
        {Object.values(COMMANDS)
          .filter(({ keys }) => keys.length > 0)
          .map(({ label, keys }) => (
            <div key={label} className="flex h-8 break-inside-avoid items-center justify-between gap-3">
              <dt>{label}</dt>
              <dd className="flex items-center gap-1.5 text-xs text-ink-faint">
                {keys.map((binding, at) => (
                  <Fragment key={binding}>
                    {at > 0 && 'or'}
                    <Keys binding={binding} />
                  </Fragment>
                ))}
              </dd>
            </div>
          ))}
      </dl>
      <div className="border-t pt-3">
        <Checkbox
          label="Use single-key shortcuts"
          checked={singleKeys}
          onChange={({ target }) => setPreferences({ singleKeys: target.checked })}
        />
      </div>
    </Dialog>
  );
}
