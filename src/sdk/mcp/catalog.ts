import { isObject, type JsonObject } from '#core/json/value.ts';
import { LIMITS } from '#core/limits.ts';
import { oneLine } from '#core/text/invisible.ts';
import type { Countersign } from '../client/client.ts';
import type { GatedTool } from '../flow/gate.ts';
import { objectAt } from './messages.ts';

/** A bound on a server whose cursors never end. */
const MAX_PAGES = 1000;

export type ListPage = (cursor: string | undefined) => Promise<JsonObject>;

/** The tools that an MCP server lists, by name. */
export async function listTools(listPage: ListPage): Promise<Map<string, JsonObject>> {
  const listed = new Map<string, JsonObject>();
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES; page++) {
    const { tools, nextCursor } = await listPage(cursor);
    for (const tool of Array.isArray(tools) ? tools : [])
      if (isObject(tool) && typeof tool.name === 'string') listed.set(tool.name, tool);
    if (typeof nextCursor !== 'string' || !nextCursor) break;
    cursor = nextCursor;
  }
  return listed;
}

/**
 * How Countersign knows a listed tool. A name that another server or a native tool has taken gets this
 * server's in front, so that neither passes on the other's terms.
 */
export async function describeTool(client: Countersign, slug: string, tool: JsonObject): Promise<GatedTool> {
  const bare = tool.name as string;
  const holder = await client.tools.get(bare);
  const isFree = !holder || (holder.source === 'mcp' && (holder.source_slug ?? slug) === slug);
  const annotations = objectAt(tool, 'annotations');
  const title = tool.title ?? annotations?.title;
  return {
    name: isFree ? bare : `${slug}.${bare}`,
    terms: {
      source: 'mcp',
      source_slug: isFree && holder ? holder.source_slug : slug,
      read_only: annotations?.readOnlyHint === true,
      input_schema: objectAt(tool, 'inputSchema'),
      display_name: typeof title === 'string' && title ? oneLine(title, LIMITS.nameLength / 4) : undefined,
      description: typeof tool.description === 'string' ? tool.description : undefined,
    },
  };
}
