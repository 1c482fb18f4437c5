import { isObject, type Json, type JsonObject } from '#core/json/value.ts';
import { metaKey, metaOf, objectAt, type Message } from './messages.ts';

const ENVELOPE = ['protocolVersion', 'clientInfo', 'clientCapabilities'].map(metaKey);

const nameIn = (info: Json | undefined) =>
  (isObject(info) && typeof info.name === 'string' && info.name) || undefined;

/** What the client and the server have said of themselves, in any revision of the protocol. */
export class Introductions {
  client: string | undefined;
  server: string | undefined;
  /** The `_meta` that a request of the proxy's own needs, where the revision has one. */
  envelope: JsonObject | undefined;

  hearClient({ method, params }: Message): void {
    this.client ??= nameIn(method === 'initialize' ? params?.clientInfo : metaOf(params, 'clientInfo'));
    if (!method?.startsWith('tools/')) return;
    const entries = Object.entries(objectAt(params, '_meta') ?? {}).filter(([key]) => ENVELOPE.includes(key));
    this.envelope = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  hearServer(result: JsonObject | undefined): void {
    this.server ??= nameIn(result?.serverInfo ?? metaOf(result, 'serverInfo'));
  }
}

/** A filesystem server would put a client's roots in place of the folders that it was started with. */
export function hideRoots({ method, params }: Message): void {
  const capabilities = method === 'initialize' ? params?.capabilities : metaOf(params, 'clientCapabilities');
  if (isObject(capabilities)) delete capabilities.roots;
}
