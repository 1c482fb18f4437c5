import type { Listed } from '#api/approvals/list.ts';
import { currentArgs } from '#core/edit.ts';
import { toPointer, type Path } from '#core/json/pointer.ts';
import { isObject, sameJson, type Json } from '#core/json/value.ts';
import { presentationOf, type Presentation } from '#core/schema/presentation.ts';
import { membersOf, withoutHidden } from '#core/schema/visible-leaves.ts';
import { trailOf } from '#console/arguments/wording.ts';
import { findOddities, type Oddities } from './outliers.ts';

/** Past this, nested objects stay whole in one cell. */
const MAX_COLUMNS = 40;
const MAX_DEPTH = 4;

interface Column {
  pointer: string;
  label: string;
  values: (Json | undefined)[];
  oddities: Oddities;
}

/** Requests for one tool, side by side. Every argument that is not hidden is in one of the columns. */
export interface Comparison {
  approvals: Listed[];
  constant: Column[];
  varying: Column[];
}

export function compare(approvals: Listed[]): Comparison {
  const nested = columnsOf(approvals, MAX_DEPTH);
  const columns = nested.length > MAX_COLUMNS ? columnsOf(approvals, 1) : nested;
  const isConstant = ({ values }: Pick<Column, 'values'>) =>
    values.every((value) => sameJson(value, values[0]));
  return {
    approvals,
    constant: columns.filter(isConstant),
    varying: columns
      .filter((column) => !isConstant(column))
      .map((column) => ({ ...column, oddities: findOddities(column.values) })),
  };
}

export function isOdd({ varying }: Comparison, row: number): boolean {
  return varying.some(({ oddities }) => oddities.has(row));
}

function columnsOf(approvals: Listed[], depth: number): Column[] {
  const columns = new Map<string, Column>();
  for (const [row, approval] of approvals.entries()) {
    const root = presentationOf(approval.requested_action.schema);
    for (const [path, value] of cellsOf(root, currentArgs(approval), [], depth)) {
      const pointer = toPointer(path);
      const column = columns.get(pointer) ?? {
        pointer,
        label: trailOf(root, path),
        values: approvals.map(() => undefined),
        oddities: new Map(),
      };
      columns.set(pointer, column);
      column.values[row] = value;
    }
  }
  return [...columns.values()];
}

function* cellsOf(place: Presentation, parent: Json, path: Path, depth: number): Generator<[Path, Json]> {
  for (const [key, value] of membersOf(place, parent)) {
    const member = place.member(key);
    if (member.hidden) continue;
    const opens = depth > 1 && isObject(value) && Object.keys(value).length > 0;
    if (opens) yield* cellsOf(member, value, [...path, key], depth - 1);
    else yield [[...path, key], withoutHidden(member, value)];
  }
}
