import type { Host } from '#api/http/route.ts';
import { refuse } from '#api/refused.ts';
import { DEFAULT_PERSONA, isPersona, PEOPLE, PERSONA_HEADER, PERSONAS, principalOf } from './personas.ts';

/** Believes whoever the caller says that they are. That is for a demo or a test, and never for a server. */
export const personaHost: Host = {
  kind: 'embedded',
  members: async () => PEOPLE,
  authenticate({ req }) {
    const name = req.header(PERSONA_HEADER)?.toLowerCase() ?? DEFAULT_PERSONA;
    if (isPersona(name)) return principalOf(name);
    return refuse('UNAUTHENTICATED', `${PERSONA_HEADER} must be one of ${Object.keys(PERSONAS).join(', ')}.`);
  },
};
