import type { Context } from 'hono';
import type * as z from 'zod';
import type { Principal } from '#core/principal.ts';
import { Refusal } from '#core/refusal.ts';
import { atLeast, type Rank, type Role } from '#core/roles.ts';
import type { Backend } from '../backend.ts';

/** What differs between the embedded backend and the server. */
export interface Host {
  kind: 'embedded' | 'server';
  /** Names the caller, or throws a refusal. Open streams ask again before each thing that they send. */
  authenticate(context: Context): Principal | Promise<Principal>;
  /** The people of a tenant. */
  members(tenantId: string): Promise<{ id: string; name: string; role: Role }[]>;
  /** Endpoints of this host alone. */
  routes?: Route[];
}

/** A lowest rank; `agent` for agents and admins, who may drive runs; `anyone` for every role. */
export type Access = Rank | 'agent' | 'anyone';

type ParamsOf<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Record<Name, string>
    : object;

export interface Call<Path extends string = string, Query = unknown, Body = unknown> {
  backend: Backend;
  host: Host;
  principal: Principal;
  params: ParamsOf<Path>;
  query: Query;
  body: Body;
  /** The body as it was sent. */
  text: string;
  context: Context;
  /** For an answer that takes a while: whether the caller would still be let in. */
  stillEntitled: () => Promise<boolean>;
}

export interface Route<Path extends string = string, Query = unknown, Body = unknown, Answer = unknown> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: Path;
  summary: string;
  access: Access;
  query?: z.ZodType<Query> & z.ZodObject;
  /** JSON, checked against this. Without it, the handler may read `text` itself. */
  body?: z.ZodType<Body>;
  /** The media types of a body that the handler reads itself. */
  textBody?: string[];
  /** The schema of a JSON answer, or the media type of a `Response` that the handler makes. */
  response: z.ZodType<Answer> | string;
  status?: 201;
  handle(call: Call<Path, Query, Body>): Promise<NoInfer<Answer> | Response>;
}

/** One definition gives an endpoint its checks, its types and its OpenAPI entry. */
export function route<Path extends string, Query, Body, Answer>(
  definition: Route<Path, Query, Body, Answer>,
): Route {
  return definition as Route;
}

export function refuseAccess(role: Role, access: Access): Refusal | undefined {
  if (access === 'anyone') return undefined;
  if (access === 'agent' ? role === 'agent' || atLeast(role, 'admin') : atLeast(role, access))
    return undefined;
  const needed = access === 'agent' ? 'an agent key or the admin role' : `the ${access} role or higher`;
  return new Refusal('FORBIDDEN', `This needs ${needed}; yours is ${role}.`);
}
