import { DEFAULT_PERSONA, isPersona, type Persona } from '../host/personas.ts';

/** MSW cannot load where reading storage throws, so such a tab gets storage that lasts as long as it. */
for (const name of ['localStorage', 'sessionStorage'] as const) {
  try {
    window[name].getItem('');
  } catch {
    const items = new Map<string, string>();
    const value = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, item: string) => items.set(key, item),
      removeItem: (key: string) => items.delete(key),
    };
    Object.defineProperty(window, name, { value });
  }
}

const keyOf = (name: string) => `countersign-demo-${name}`;

/** A setting moves from the address to this tab's storage, so that no copied link carries it. */
function setting(name: 'persona' | 'quiet' | 'pending'): string | null {
  const url = new URL(location.href);
  const given = url.searchParams.get(name);
  if (given !== null) {
    sessionStorage.setItem(keyOf(name), given);
    url.searchParams.delete(name);
    history.replaceState(history.state, '', url);
  }
  return sessionStorage.getItem(keyOf(name));
}

const [chosen, pending] = [setting('persona'), setting('pending')];
let persona = isPersona(chosen) ? chosen : DEFAULT_PERSONA;

export const startSettings = {
  quiet: setting('quiet') === '1',
  pending: pending && /^\d{1,5}$/.test(pending) ? Number(pending) : undefined,
};

export function currentPersona(): Persona {
  return persona;
}

export function choosePersona(next: Persona): void {
  persona = next;
  sessionStorage.setItem(keyOf('persona'), next);
}
