// MSW's socket interceptor is small and needs no service worker, so it starts ahead of the rest of MSW.
import { WebSocketInterceptor } from '@mswjs/interceptors/WebSocket';
import { PERSONA_HEADER } from '../host/personas.ts';
import { httpAddress, linkSocket } from '../host/socket-link.ts';
import { apiPath } from './api-path.ts';
import { forwardSocket } from './backend.ts';
import { currentPersona } from './settings.ts';

const interceptor = new WebSocketInterceptor();
interceptor.on('connection', ({ client, server }) => {
  const path = apiPath(httpAddress(client.url));
  if (!path) return server.connect();
  const [url, port] = linkSocket(client);
  // A browser gives a socket no headers.
  const persona = url.searchParams.get('persona') ?? currentPersona();
  forwardSocket(new URL(path, url).href, [[PERSONA_HEADER, persona]], port);
});
interceptor.apply();
