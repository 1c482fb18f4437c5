import { Bot, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Matrix, MatrixCell, MatrixRow } from '#api/agents/matrix.ts';
import { useCommand } from '#console/data/commands.ts';
import { usePages } from '#console/data/pages.ts';
import { Input } from '#console/ui/field.tsx';
import { FilterSelect } from '#console/ui/filter-select.tsx';
import { lazy } from '#console/ui/lazy.tsx';
import { Name } from '#console/ui/name.tsx';
import { MoreRows, useRowKeys } from '#console/ui/rows.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { Table } from '#console/ui/table.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';
import { AgentsFrame, changesGates } from './agents-frame.tsx';
import { GateBadge } from './gate-answer.tsx';

const ToolDialog = lazy(async () => (await import('./tool-dialog.tsx')).ToolDialog, { quiet: true });

type Open = (tool: string, agentId: string | null | undefined) => void;

export function GatesPage() {
  const [{ q, agent_id, tool, as }, change] = useUrlState('q', 'agent_id', 'tool', 'as');
  const [typed, setTyped] = useState(q);
  const matrix = usePages<Matrix>('/v1/gates', { q: typed, agent_id }, { liveOn: changesGates });
  const search = useRef<HTMLInputElement>(null);
  useCommand('search', () => search.current?.select());
  useRowKeys();
  useEffect(() => ToolDialog.preload(), []);
  const open: Open = (name, agentId) => change({ tool: name, as: agentId ?? '' });

  return (
    <AgentsFrame path="/agents">
      <p className="max-w-2xl text-ink-soft">
        Whether each call pauses, and which layer decides. Grey marks a tool that the agent neither lists nor
        has called this week. Open one to see its card and send a trial call.
      </p>
      <div className="flex gap-2">
        <Input
          ref={search}
          type="search"
          aria-label="Find a tool"
          placeholder="Find a tool"
          className="max-w-xs flex-1"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            change({ q: target.value });
          }}
        />
        <FilterSelect
          label="Agent"
          any="All agents"
          value={agent_id}
          options={matrix.data?.agent_ids ?? []}
          onChange={(id) => change({ agent_id: id })}
        />
      </div>
      <Loaded query={matrix}>
        {({ items, agent_ids }) => {
          const columns = items[0]?.cells.map((cell) => cell.agent_id);
          if (!columns) {
            return (
              <EmptyState icon={Bot} title={typed ? 'No tools match' : 'No tools yet'}>
                A tool shows here once an agent registers or calls it, or a config lists it.
              </EmptyState>
            );
          }
          return (
            <>
              <GateTable columns={columns} rows={items} onOpen={open} />
              {!agent_id && agent_ids.length >= columns.length && (
                <p className="text-ink-faint">
                  These are the first {columns.length - 1} of {agent_ids.length} agents. Choose another above.
                </p>
              )}
            </>
          );
        }}
      </Loaded>
      <MoreRows query={matrix} />
      {tool && (
        <ToolDialog
          key={tool}
          name={tool}
          agentId={as}
          onAgentChange={(id) => change({ as: id })}
          onDismiss={() => change({ tool: '', as: '' })}
        />
      )}
    </AgentsFrame>
  );
}

function GateTable({
  columns,
  rows,
  onOpen,
}: {
  columns: (string | null)[];
  rows: MatrixRow[];
  onOpen: Open;
}) {
  return (
    <Table label="Gates">
      <thead>
        <tr>
          <th scope="col" className="sticky left-0 z-1 bg-sunken">
            Tool
          </th>
          {columns.map((id) => (
            <th key={id} scope="col">
              {id === null ? (
                'Any other agent'
              ) : (
                <Name className="block max-w-40 truncate pl-1.5 text-xs">{id}</Name>
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, tool, cells }) => (
          <tr key={name}>
            <th scope="row" className="sticky left-0 z-1 bg-surface">
              <button
                type="button"
                data-row
                className="group block w-36 rounded text-left md:w-44"
                onClick={() => onOpen(name, (cells.find((cell) => cell.in_use) ?? cells[0])?.agent_id)}
              >
                <Name className="group-hover:underline">{name}</Name>{' '}
                <span className="block truncate text-xs font-normal text-ink-faint">
                  {tool ? tool.display_name : 'Not registered'}
                </span>
              </button>
            </th>
            {cells.map((cell) => (
              <td key={cell.agent_id}>
                <Cell cell={cell} onOpen={() => onOpen(name, cell.agent_id)} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** Out of the tab order: the row's button opens the same dialog, which can change the agent. */
function Cell({ cell, onOpen }: { cell: MatrixCell; onOpen: () => void }) {
  return (
    <button
      type="button"
      tabIndex={-1}
      title={cell.reason}
      className="-m-1.5 flex flex-col items-start gap-1 rounded-md p-1.5 text-left hover:bg-sunken"
      onClick={onOpen}
    >
      <GateBadge source={cell.source} quiet={!cell.in_use} />
      {cell.ignored.map((note) => (
        <span key={note} className="flex w-36 gap-1 pl-1.5 text-xs text-warn">
          <TriangleAlert className="mt-0.5 size-3" />
          {note}
        </span>
      ))}
    </button>
  );
}
