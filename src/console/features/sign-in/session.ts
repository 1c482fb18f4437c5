import { useQuery } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { isOwnPath, type SignInOptions } from '#core/sign-in.ts';
import { get, request } from '#console/data/http.ts';
import { meQuery } from '#console/data/me.ts';
import { queryClient } from '#console/data/query-client.ts';
import { restartConsole } from '#console/data/restart.ts';

export function useSignInOptions() {
  return useQuery({ queryKey: ['sign-in options'], queryFn: () => get<SignInOptions>('/auth/options') });
}

export const ownPathOr = (path: string | null) => (path && isOwnPath(path) ? path : '/');

/** Opens the console after a sign-in. Someone whose session had run out finds their drafts as they left them. */
export function useEnter(): (path: string) => Promise<void> {
  const navigate = useNavigate();
  return async (path) => {
    const before = queryClient.getQueryData(meQuery.queryKey);
    const me = await queryClient.fetchQuery({ ...meQuery, staleTime: 0 });
    if (before && before.id !== me.id) restartConsole();
    else queryClient.clear();
    await navigate(path, { replace: true });
  };
}

export async function goToProvider(next: string): Promise<void> {
  location.assign((await request<{ url: string }>('POST', '/auth/oidc', { next })).url);
}
