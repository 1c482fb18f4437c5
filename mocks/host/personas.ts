import type { Principal } from '#core/principal.ts';
import type { Role } from '#core/roles.ts';

export const PERSONA_HEADER = 'X-Demo-Persona';
export const DEMO_TENANT = { id: 'demo', name: 'Example Co' };

export const PERSONAS = {
  viewer: { name: 'Vera Lind', role: 'viewer' },
  reviewer: { name: 'Ravi Menon', role: 'reviewer' },
  manager: { name: 'Mina Sato', role: 'manager' },
  admin: { name: 'Ada Okafor', role: 'admin' },
  admin2: { name: 'Aron Weiss', role: 'admin' },
  owner: { name: 'Olga Duarte', role: 'owner' },
  agent: { name: 'Demo agent', role: 'agent' },
} satisfies Record<string, { name: string; role: Role }>;

export type Persona = keyof typeof PERSONAS;

export const DEFAULT_PERSONA: Persona = 'admin';

export const PEOPLE = Object.entries(PERSONAS)
  .map(([id, person]) => ({ id: id as Persona, ...person }))
  .filter(({ role }) => role !== 'agent');

export function isPersona(name: string | null): name is Persona {
  return name !== null && Object.hasOwn(PERSONAS, name);
}

export function principalOf(persona: Persona): Principal {
  return { id: persona, person_id: persona, tenant_id: DEMO_TENANT.id, ...PERSONAS[persona] };
}
