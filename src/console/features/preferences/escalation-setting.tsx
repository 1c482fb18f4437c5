import { useMutation } from '@tanstack/react-query';
import { request } from '#console/data/http.ts';
import { meQuery } from '#console/data/me.ts';
import { queryClient } from '#console/data/query-client.ts';
import { Select } from '#console/ui/field.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Setting, SettingList } from './setting.tsx';

const SHARES = [0.25, 0.5, 0.75, 0.9];

export function EscalationSetting({ share }: { share: number }) {
  const save = useMutation({
    mutationFn: (escalation_share: number) => request('PATCH', '/v1/settings', { escalation_share }),
    onSuccess: () => queryClient.invalidateQueries(meQuery),
  });
  return (
    <>
      <SettingList>
        <Setting
          label="Escalate after"
          hint="When a policy that names a higher role hands new requests on to it."
        >
          {(control) => (
            <Select
              {...control}
              value={save.isPending ? save.variables : share}
              onChange={({ target }) => save.mutate(Number(target.value))}
            >
              {[...new Set([...SHARES, share])]
                .sort((a, b) => a - b)
                .map((option) => (
                  <option key={option} value={option}>
                    {Math.round(option * 100)}% of the SLA
                  </option>
                ))}
            </Select>
          )}
        </Setting>
      </SettingList>
      {save.error && <Notice tone="danger">Not saved. {save.error.message}</Notice>}
    </>
  );
}
