import { toPointer } from '#core/json/pointer.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import { Table } from '#console/ui/table.tsx';
import { Flags } from './flags.tsx';
import { isBlockText, isContainer, Scalar } from './scalar.tsx';
import { labelOf, notSent } from './wording.ts';

const MAX_COLUMNS = 7;

/** The columns, when the items are flat objects that are mostly alike. */
export function columnsOf(list: Presentation, items: Json[]): string[] | undefined {
  if (items.length < 2 || list.tupleLength > 0 || !items.every(isObject)) return undefined;
  const row = list.member(0);
  const keys = new Set<string>();
  let cells = 0;
  for (const item of items) {
    for (const [key, value] of Object.entries(item)) {
      if (row.member(key).hidden) continue;
      if (isContainer(value) || isBlockText(value) || row.member(key).advanced) return undefined;
      if (keys.add(key).size > MAX_COLUMNS) return undefined;
      cells++;
    }
  }
  if (cells * 2 <= keys.size * items.length) return undefined;
  return row.order(Object.fromEntries([...keys].map((key) => [key, null])));
}

interface Props {
  row: Presentation;
  columns: string[];
  items: JsonObject[];
  pointer: string | undefined;
}

export function ValueTable({ row, columns, items, pointer }: Props) {
  const pointerTo = (...path: (string | number)[]) => pointer && pointer + toPointer(path);
  return (
    <Table label="Items">
      <thead>
        <tr>
          <th className="w-0">#</th>
          {columns.map((key) => (
            <th key={key} title={row.member(key).help}>
              <span className="flex items-baseline gap-1.5">
                {labelOf(row, key)}
                <Flags parent={row} name={key} />
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="align-baseline [&_td]:py-1.5! [&_td>span]:wrap-break-word!">
        {items.map((item, at) => (
          <tr key={at} data-arg-path={pointerTo(at)}>
            <td className="text-xs text-ink-faint">{at + 1}</td>
            {columns.map((key) => {
              const value = own(item, key);
              return (
                <td key={key}>
                  {value === undefined ? (
                    <i className="text-ink-faint">{notSent(row.member(key))}</i>
                  ) : (
                    <Scalar value={value} pointer={pointerTo(at, key)} />
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
