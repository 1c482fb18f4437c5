const BASE = import.meta.env.BASE_URL;

/** The API's own path for an address, if it is the API's. Under a base path it answers there and at the root. */
export function apiPath(url: string | URL): string | undefined {
  const { origin, pathname, search } = new URL(url, location.href);
  const path = pathname.startsWith(`${BASE}v1/`) ? pathname.slice(BASE.length - 1) : pathname;
  return origin === location.origin && path.startsWith('/v1/') ? path + search : undefined;
}
