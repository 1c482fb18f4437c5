import * as z from 'zod';
import type { Path } from '../json/pointer.ts';

export const MAX_FINDINGS = 100;

/** An error or a warning about a config. Lines and columns count from 1. */
export const findingSchema = z
  .object({ line: z.int(), column: z.int(), path: z.string(), message: z.string() })
  .meta({ id: 'ConfigFinding' });

export type Finding = z.infer<typeof findingSchema>;

/** A finding that has not been traced to its line yet. */
export interface Remark {
  path: Path;
  message: string;
}

export function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 80));
}
