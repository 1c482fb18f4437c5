import type { Context } from 'hono';
import { refuse } from '../refused.ts';

/** A host's end of an open WebSocket. */
export interface Socket {
  /** Resolves once the text is on its way, so that a slow reader holds up only itself. */
  send(text: string): Promise<void> | void;
  close(code: number, reason: string): void;
}

/** The API's end. The host tells it of each message, and of the close. */
export interface Listener {
  receive(text: string): void;
  closed(): void;
}

export type Converse = (socket: Socket) => Listener;

const handshakes = new WeakMap<Request, (converse: Converse) => void>();

/** For a host: puts a handshake through the API as any request, and gives the refusal or the way to go on. */
export async function admitSocket(
  fetch: (request: Request) => Response | Promise<Response>,
  handshake: Request,
): Promise<Converse | Response> {
  let accepted: Converse | undefined;
  handshakes.set(handshake, (converse) => (accepted = converse));
  const response = await fetch(handshake);
  return accepted ?? response;
}

/** For a route. */
export function acceptSocket({ req }: Context, converse: Converse): Response {
  const accept = handshakes.get(req.raw) ?? refuse('INVALID_REQUEST', 'Open this address as a WebSocket.');
  accept(converse);
  return new Response(null, { status: 204 });
}
