import type { JsonObject } from '#core/json/value.ts';
import type { Countersign } from '../client/client.ts';
import { Gate, type GatedTool, type Submission } from '../flow/gate.ts';
import { passWithin } from '../flow/pass-within.ts';
import type { Permit } from '../flow/permit.ts';
import { describeTool, listTools } from './catalog.ts';
import type { Introductions } from './introductions.ts';
import type { Peer } from './peer.ts';

export interface ToolGateOptions {
  client: Countersign;
  /** By default, the name that the MCP client gives. */
  agent?: string;
  /** The tools' `source_slug`. By default, the name that the MCP server gives. */
  name?: string;
  waitSeconds: number;
}

/** Discovers an MCP server's tools, and puts their calls to the gate. */
export class ToolGate {
  readonly #options: ToolGateOptions;
  readonly #peer: Peer;
  readonly #known: Introductions;
  readonly #declared = new WeakMap<JsonObject, Promise<GatedTool>>();
  #listed: Promise<Map<string, JsonObject>> | undefined;

  constructor(options: ToolGateOptions, peer: Peer, known: Introductions) {
    this.#options = options;
    this.#peer = peer;
    this.#known = known;
  }

  /** The server's tools may have changed. */
  forget(): void {
    this.#listed = undefined;
  }

  /** Registers every tool ahead of its first call, so that admins can write policies for it. */
  async discover(signal: AbortSignal): Promise<void> {
    this.forget();
    for (const tool of (await this.#list()).values()) if (!signal.aborted) await this.#declare(tool);
  }

  /** A tool as the server lists it. A server can add one without saying so, hence the second look. */
  async find(name: string): Promise<JsonObject | undefined> {
    const tool = await this.#listed?.then((tools) => tools.get(name));
    if (tool) return tool;
    this.forget();
    return (await this.#list()).get(name);
  }

  async pass(
    tool: JsonObject,
    args: JsonObject,
    waiting: Pick<Submission, 'signal' | 'onPause'>,
  ): Promise<Permit> {
    const { name } = await this.#declare(tool);
    return passWithin(this.#gate(), this.#options.waitSeconds, { tool: name, args }, waiting);
  }

  #gate(): Gate {
    const { client, agent = this.#known.client ?? 'mcp-client' } = this.#options;
    return new Gate({ client, agent });
  }

  #list(): Promise<Map<string, JsonObject>> {
    const listed = (this.#listed ??= listTools(async (cursor) => {
      const { envelope: _meta } = this.#known;
      const page = await this.#peer.ask('tools/list', { ...(cursor && { cursor }), ...(_meta && { _meta }) });
      this.#known.hearServer(page);
      return page;
    }));
    listed.catch(() => this.forget());
    return listed;
  }

  #declare(tool: JsonObject): Promise<GatedTool> {
    let declared = this.#declared.get(tool);
    if (!declared) {
      const { client, name = this.#known.server ?? 'mcp' } = this.#options;
      declared = describeTool(client, name, tool).then((gated) =>
        this.#gate()
          .declare(gated)
          .then(() => gated),
      );
      this.#declared.set(tool, declared);
      declared.catch(() => this.#declared.delete(tool));
    }
    return declared;
  }
}
