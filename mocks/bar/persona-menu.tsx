import { Check, UserRound } from 'lucide-react';
import { restartConsole, useGeneration } from '#console/data/restart.ts';
import { MenuItem } from '#console/ui/popover.tsx';
import { PEOPLE, PERSONAS, type Persona } from '../host/personas.ts';
import { choosePersona, currentPersona } from '../page/settings.ts';
import { BarMenu } from './bar-menu.tsx';

function switchTo(persona: Persona): void {
  if (persona === currentPersona()) return;
  choosePersona(persona);
  restartConsole();
}

export function PersonaMenu() {
  const current = useGeneration(currentPersona);
  return (
    <BarMenu name="Persona" icon={UserRound} value={`${PERSONAS[current].name} · ${PERSONAS[current].role}`}>
      {PEOPLE.map(({ id, name, role }) => (
        <MenuItem key={id} aria-current={id === current} onClick={() => switchTo(id)}>
          <Check className={id === current ? 'text-accent' : 'invisible'} />
          <span className="flex-1">{name}</span>
          <span className="text-ink-faint">{role}</span>
        </MenuItem>
      ))}
    </BarMenu>
  );
}
