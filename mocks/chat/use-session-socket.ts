import { useEffect, useRef, useState } from 'react';
import { takeDraft } from '#console/data/drafts.ts';
import { changeDraft } from '#console/data/drafts.ts';
import type { SendDecision } from '#console/deciding/card-props.ts';
import { showToast } from '#console/ui/toasts.tsx';
import { parseJson } from '#core/json/parse.ts';
import type { HitlRequired, HitlResume, SessionMessage } from '#core/session.ts';
import { SECOND } from '#core/time.ts';
import '../page/route-sockets.ts';

export interface Traffic {
  direction: 'sent' | 'received';
  message: SessionMessage | HitlResume;
}

/** A chat client's whole use of the session WebSocket. */
export function useSessionSocket(session: string) {
  const [pending, setPending] = useState<HitlRequired[]>([]);
  const [traffic, setTraffic] = useState<Traffic[]>([]);
  const socket = useRef<WebSocket>(undefined);

  useEffect(() => {
    let retry: ReturnType<typeof setTimeout> | undefined;
    function connect() {
      const address = new URL(`${import.meta.env.BASE_URL}v1/sessions/${session}/ws`, location.href);
      socket.current = new WebSocket(address.href.replace(/^http/, 'ws'));
      socket.current.onmessage = ({ data }: MessageEvent<string>) => {
        const message = parseJson(data) as unknown as SessionMessage;
        setTraffic((earlier) => [...earlier, { direction: 'received', message }]);
        if (message.type === 'Error') return showToast({ kind: 'failed', text: message.detail });
        if (message.type === 'HitlResolved') takeDraft(message.approval_id);
        setPending((earlier) => [
          ...earlier.filter(({ approval_id }) => approval_id !== message.approval_id),
          ...(message.type === 'HitlRequired' ? [message] : []),
        ]);
      };
      socket.current.onclose = () => {
        // Whatever is still pending comes again on the next connection.
        setPending([]);
        retry = setTimeout(connect, SECOND);
      };
    }
    connect();
    return () => {
      clearTimeout(retry);
      if (socket.current) Object.assign(socket.current, { onclose: null }).close();
    };
  }, [session]);

  const send: SendDecision = async ({ id, tool_call_id, revision }, choice) => {
    const message: HitlResume = {
      type: 'HitlResume',
      tool_call_id,
      approval_id: id,
      decision: { ...choice, revision },
    };
    socket.current?.send(JSON.stringify(message));
    changeDraft(id, { panel: undefined });
    setTraffic((earlier) => [...earlier, { direction: 'sent', message }]);
    return true;
  };

  return { pending, traffic, send };
}
