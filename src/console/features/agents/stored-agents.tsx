import { useState } from 'react';
import type { Agent } from '#core/agent.ts';
import type { Page } from '#core/fields.ts';
import { counted } from '#core/text/counted.ts';
import { request } from '#console/data/http.ts';
import { usePages } from '#console/data/pages.ts';
import { Button } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { Name } from '#console/ui/name.tsx';
import { Section } from '#console/ui/page.tsx';
import { MoreRows, Row, Rows } from '#console/ui/rows.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { changesGates } from './agents-frame.tsx';

/** A config that says all that is stored of an agent. */
export async function configOf({ id, tools }: Agent): Promise<string> {
  const { stringify } = await import('yaml');
  const entries = tools.map(({ name, tool_type, hitl_config }) => {
    const settings = {
      ...(tool_type !== name && { tool_type }),
      ...(Object.keys(hitl_config).length > 0 && { hitl_config }),
    };
    return Object.keys(settings).length > 0 ? { name, ...settings } : name;
  });
  return stringify({ persistent_state: true, agents: [{ name: id, tools: entries }] });
}

/** Without `onEdit` it is only a list. */
export function StoredAgents({ onEdit }: { onEdit?: (agent: Agent) => void }) {
  const agents = usePages<Page<Agent>>('/v1/agents', {}, { liveOn: changesGates });
  const [deleting, setDeleting] = useState<string>();
  return (
    <Section title="Agents with a config">
      <Loaded query={agents}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-ink-faint">
              None. An agent needs no config: tools and policies gate its calls.
            </p>
          ) : (
            <Rows label="Agents with a config">
              {items.map((agent) => (
                <Row key={agent.id}>
                  <div className="min-w-0 flex-1">
                    <Name className="font-medium">{agent.id}</Name>
                    <p className="truncate text-ink-faint">
                      {counted(agent.tools.length, 'tool')}
                      {agent.tools.length > 0 && ': '}
                      <Name>{agent.tools.map(({ name }) => name).join(', ')}</Name>
                    </p>
                  </div>
                  {onEdit && (
                    <>
                      <Button data-row aria-label={`Edit ${agent.id}`} onClick={() => onEdit(agent)}>
                        Edit
                      </Button>
                      <Button
                        variant="ghost"
                        aria-label={`Delete ${agent.id}`}
                        onClick={() => setDeleting(agent.id)}
                      >
                        Delete
                      </Button>
                    </>
                  )}
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={agents} />
      {deleting && (
        <ConfirmChange
          title="Delete this config?"
          confirmLabel="Delete config"
          done="The config is deleted."
          change={() => request('DELETE', `/v1/agents/${encodeURIComponent(deleting)}`)}
          onDismiss={() => setDeleting(undefined)}
        >
          <p>
            Calls by <Name>{deleting}</Name> that pause only because of its config will run without approval.
            Tools and policies still gate the rest.
          </p>
        </ConfirmChange>
      )}
    </Section>
  );
}
