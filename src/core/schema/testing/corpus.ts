import { existsSync, readFileSync } from 'node:fs';
import { parseJson } from '../../json/parse.ts';

const FOLDER = new URL('../../../../../shared/corpus/', import.meta.url);

export const hasCorpus = existsSync(FOLDER);

export function readCorpus(file: 'tools' | 'hard-cases'): any[] {
  if (!hasCorpus) return [];
  return readFileSync(new URL(`${file}.jsonl`, FOLDER), 'utf8')
    .trim()
    .split('\n')
    .map(parseJson);
}
