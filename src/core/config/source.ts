import {
  CST,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { Document, Node, Pair, YAMLError } from 'yaml';
import { toPointer, type Path } from '../json/pointer.ts';
import { exactNumber, type Json } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { formatNumber } from '../text/counted.ts';
import { messageOf } from '../text/message-of.ts';
import { TOO_LARGE } from './file.ts';
import { MAX_FINDINGS, quoted, type Finding, type Remark } from './finding.ts';

/** Room for a schema of the greatest depth. A level of a mapping is two nodes. */
const MAX_NODE_DEPTH = 2 * (LIMITS.nesting + 4);
const MAX_ALIAS_USES = 10_000;
const TOO_DEEP = `Nested deeper than the limit of ${LIMITS.nesting} levels.`;
const tooDense = () =>
  `The config has more than the limit of ${formatNumber(LIMITS.configTokens)} keys, values and punctuation marks. Split it.`;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
/** Where it stands for an indent, or for the space after a colon or a dash, YAML reads it as text. */
const ODD_SPACE = /(^ *-?|:)(?! )\p{Zs}/u;
const ODD_SPACE_FAULT =
  'This line has a no-break or other special space, as text from a web page may. Use plain spaces.';

export interface Source {
  value: Json;
  locate: (remark: Remark) => Finding;
  /** Whether `path` is in an anchored block that is used elsewhere, and so is checked there. */
  isTemplate: (path: Path) => boolean;
}

/** Reads YAML, and so JSON, keeping track of where each value stands. */
export function readSource(text: string): Source | Finding[] {
  if (new TextEncoder().encode(text).length > LIMITS.configBytes) {
    return [{ line: 1, column: 1, path: '', message: TOO_LARGE }];
  }
  // YAML takes a lone carriage return for a line end, and the library does not.
  const yaml = text.replace(/\r(?!\n)/g, '\n');
  if (isTooDense(yaml)) return [{ line: 1, column: 1, path: '', message: tooDense() }];
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, {
    lineCounter,
    schema: 'core',
    merge: true,
    stringKeys: true,
    resolveKnownTags: false,
    prettyErrors: false,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
  });
  const at = (offset: number, message: string, path: Path = []): Finding => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: line || 1, column: col || 1, path: toPointer(path), message };
  };

  // Later syntax errors mostly follow from the first.
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const [offset] = syntaxError.pos;
    const { line } = lineCounter.linePos(offset);
    const lineText = text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]);
    return [at(offset, describeSyntaxError(syntaxError, lineText))];
  }
  const { faults, targets } = inspect(document);
  if (faults.length > 0)
    return faults.slice(0, MAX_FINDINGS).map(([node, message]) => at(node.range?.[0] ?? 0, message));

  /** The nodes along `path`, as far as the text has them. For a key, its pair. */
  function trail(path: Path): { start: unknown; value: unknown }[] {
    const steps = [];
    let node: unknown = document.contents;
    for (const step of path) {
      const parent: unknown = targets.get(node) ?? node;
      const pair = isMap(parent) ? parent.items.find((item) => keyOf(item) === step) : undefined;
      node = isSeq(parent) ? parent.items[Number(step)] : pair?.value;
      if (node === undefined) break;
      steps.push({ start: pair?.key ?? node, value: node });
    }
    return steps;
  }

  try {
    const templates = new Set<unknown>(targets.values());
    return {
      value: document.toJS({ maxAliasCount: MAX_ALIAS_USES }) as Json,
      locate({ path, message }) {
        const start = trail(path).at(-1)?.start ?? document.contents;
        return at((isNode(start) && start.range?.[0]) || 0, message, path);
      },
      isTemplate: (path) => trail(path).some(({ value }) => templates.has(value)),
    };
  } catch (error) {
    return [at(0, `${messageOf(error)}.`)];
  }
}

/** Parsing takes hundreds of bytes for each token, however short. Counting them takes none. */
function isTooDense(yaml: string): boolean {
  if (yaml.length <= LIMITS.configTokens) return false;
  let count = 0;
  for (const token of new Lexer().lex(yaml)) {
    if (token !== CST.SCALAR && token.trim() && ++count > LIMITS.configTokens) return true;
  }
  return false;
}

function describeSyntaxError({ code, message }: YAMLError, line: string): string {
  if (/^\s*```/.test(line)) return 'This is a Markdown code fence. Remove it, and the one at the end.';
  if (/^\s*\/[/*]/.test(line)) return 'JSON has no comments, and those of YAML begin with #.';
  if (ODD_SPACE.test(line)) return ODD_SPACE_FAULT;
  if (code === 'MULTIPLE_DOCS') return 'A second document starts here. Keep one config to a file.';
  if (code === 'RESOURCE_EXHAUSTION') return TOO_DEEP;
  if (code === 'NON_STRING_KEY') return 'A key must be plain text.';
  return `This cannot be read as YAML or JSON. ${message}.`;
}

function keyOf({ key }: Pair): string | undefined {
  return isScalar(key) ? String(key.value) : undefined;
}

/** Finds what would be lost or never end on the way to JSON, and keeps the numbers of schemas exact. */
function inspect(document: Document) {
  const faults: [Node, string][] = [];
  const anchors = new Map<string, Node>();
  const targets = new Map<unknown, Node>();

  visit(document, {
    Node(_key, node, ancestors) {
      if (ancestors.length > MAX_NODE_DEPTH) {
        faults.push([node, TOO_DEEP]);
        return visit.BREAK;
      }
      if (node.anchor) anchors.set(node.anchor, node);

      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (target && !ancestors.includes(target)) targets.set(node, target);
        else
          faults.push([
            node,
            `No finished anchor &${node.source} comes before this. Quote it if it is text.`,
          ]);
      } else if (isMap(node)) {
        const keys = new Set<string | undefined>();
        for (const pair of node.items) {
          const key = keyOf(pair);
          if (keys.has(key) && isNode(pair.key))
            faults.push([pair.key, `${quoted(key ?? '')} appears twice.`]);
          keys.add(key);
        }
      } else if (isScalar(node) && typeof node.value === 'string') {
        if (node.type === 'PLAIN' && ODD_SPACE.test(node.value)) faults.push([node, ODD_SPACE_FAULT]);
      } else if (isScalar(node) && typeof node.value === 'number') {
        if (!ancestors.some((above) => isPair(above) && keyOf(above) === 'input_schema')) return undefined;
        if (node.source && JSON_NUMBER.test(node.source)) node.value = exactNumber(node.source);
        else if (!Number.isFinite(node.value)) faults.push([node, 'A schema takes only finite numbers.']);
      }
      return undefined;
    },
  });
  return { faults, targets };
}
