import { fromPointer, valueAt } from '../json/pointer.ts';
import { isObject, type Json, type JsonObject } from '../json/value.ts';

const ROOT_URI = 'schema:/root';

interface Index {
  baseOf: Map<JsonObject, string>;
  byUri: Map<string, JsonObject>;
}

const indexes = new WeakMap<JsonObject, Index>();

/** What `ref`, written in `from`, points at inside `root`. Nothing is ever fetched. */
export function resolveReference(root: JsonObject, from: JsonObject, ref: string): Json | undefined {
  const { baseOf, byUri } = indexes.get(root) ?? index(root);
  const uri = resolveUri(ref, baseOf.get(from) ?? ROOT_URI);
  const [resource = '', pointer] = uri.split(/#(?=\/)/);
  if (pointer === undefined) return byUri.get(uri);
  try {
    return valueAt(byUri.get(resource), fromPointer(decodeURIComponent(pointer)));
  } catch {
    return undefined;
  }
}

function resolveUri(ref: string, base: string): string {
  const uri = ref.startsWith('#') ? base + ref : (URL.parse(ref, base)?.href ?? ref);
  return uri.replace(/#\/?$/, '');
}

function index(root: JsonObject): Index {
  const found: Index = { baseOf: new Map(), byUri: new Map([[ROOT_URI, root]]) };
  const visit = (node: Json, base: string): void => {
    if (Array.isArray(node)) return node.forEach((item) => visit(item, base));
    if (!isObject(node)) return;
    const id = node.$id ?? node.id;
    // The bound keeps a long id from being copied for each schema under it.
    if (typeof id === 'string' && id.length + base.length < 2048) {
      const uri = resolveUri(id, base);
      if (!found.byUri.has(uri)) found.byUri.set(uri, node);
      base = uri.split('#')[0] ?? base;
    }
    for (const anchor of [node.$anchor, node.$dynamicAnchor]) {
      if (typeof anchor === 'string') found.byUri.set(`${base}#${anchor}`, node);
    }
    found.baseOf.set(node, base);
    for (const item of Object.values(node)) visit(item, base);
  };
  visit(root, ROOT_URI);
  indexes.set(root, found);
  return found;
}
