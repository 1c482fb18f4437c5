import { route } from '../http/route.ts';
import { SessionChannel } from './channel.ts';
import { acceptSocket } from './socket.ts';

export const sessionRoutes = [
  route({
    method: 'get',
    path: '/v1/sessions/:id/ws',
    summary: "Open a WebSocket that shows a session's pauses and takes their decisions",
    access: 'anyone',
    response: 'application/json',
    handle: async (call) =>
      acceptSocket(call.context, (socket) => new SessionChannel(call, call.params.id, socket)),
  }),
];
