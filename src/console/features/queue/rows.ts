import type { Listed } from '#api/approvals/list.ts';

export const ROW_HEIGHT = 60;

/** The loaded part of a list. `items[0]` is row number `offset` of `total`. */
export interface Rows {
  listKey: string;
  items: Listed[];
  offset: number;
  total: number;
}

export function rowAt({ items, offset }: Rows, index: number): Listed | undefined {
  return items[index - offset];
}

export function indexOf({ items, offset }: Rows, id: string | undefined): number | undefined {
  const at = items.findIndex((item) => item.id === id);
  return at === -1 ? undefined : offset + at;
}
