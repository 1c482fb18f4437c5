import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { readAnswer } from '#core/answer.ts';
import { MINUTE } from '#core/time.ts';
import { fetchApi, withQuery } from '#console/data/http.ts';
import { useMe } from '#console/data/me.ts';
import { Button } from '#console/ui/button.tsx';
import { showToast } from '#console/ui/toasts.tsx';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

function save(href: string, download: string): void {
  Object.assign(document.createElement('a'), { href, download }).click();
}

/** A download does not pass through the page, which is where the embedded backend is reached. */
async function saveThroughPage(path: string): Promise<void> {
  const response = await fetchApi(path);
  if (!response.ok) readAnswer(response.status, response.headers.get('Content-Type'), await response.text());
  const [, name = ''] = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '') ?? [];
  const url = URL.createObjectURL(await response.blob());
  save(url, name);
  setTimeout(() => URL.revokeObjectURL(url), MINUTE);
}

export function ExportButtons({ filter }: { filter: Record<string, string> }) {
  const isServed = useMe()?.host === 'server';
  const exporting = useMutation({
    async mutationFn(format: string) {
      const path = withQuery('/v1/audit/export', { ...filter, format });
      // The browser streams a server's answer to disk, whatever its size.
      if (isServed) save(import.meta.env.BASE_URL + path.slice(1), '');
      else await saveThroughPage(path);
    },
    onError: ({ message }) => showToast({ kind: 'failed', text: `Not exported. ${message}` }),
  });
  return Object.entries(FORMATS).map(([format, label]) => (
    <Button key={format} aria-label={`Export as ${label}`} onClick={() => exporting.mutate(format)}>
      <Download />
      {label}
    </Button>
  ));
}
