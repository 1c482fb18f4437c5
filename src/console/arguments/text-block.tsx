import { useMemo, useState } from 'react';
import { counted } from '#core/text/counted.ts';
import { headOf } from '#core/text/invisible.ts';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { LiteralText, PlainMarks } from './literal-text.tsx';
import { ShowMore } from './show-more.tsx';

/** A text up to this size shows whole. A longer one shows less, to leave the values after it in view. */
const WHOLE = { characters: 3000, lines: 40 };
const PREVIEW = { characters: 1400, lines: 16 };
/** For one text among many. */
const GLIMPSE = { characters: 300, lines: 4 };

const CHUNK = 4000;

interface Props {
  text: string;
  pointer?: string;
  room?: number;
  startsWhole?: boolean;
}

/** A text of several lines, or a long one. */
export function TextBlock({ text, pointer, room, startsWhole = false }: Props) {
  const [whole, setWhole] = useState(startsWhole);
  const lines = useMemo(() => countLines(text), [text]);
  const preview = previewOf(text, room);
  const cut = text.length - preview.length;
  return (
    <div className="rounded-lg border bg-sunken">
      <div
        data-arg-path={pointer}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
        tabIndex={whole ? 0 : undefined}
        className={`px-3 pt-2 font-mono leading-relaxed whitespace-break-spaces wrap-anywhere [tab-size:4] ${whole ? 'max-h-[70vh] overflow-y-auto' : ''}`}
      >
        {whole && text.length > CHUNK * 5 ? (
          <Chunks text={text} />
        ) : (
          <LiteralText text={whole ? text : preview} />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-2 pr-1 pb-0.5 pl-3 font-sans text-xs text-ink-faint">
        {cut > 0 && (
          <ShowMore onClick={() => setWhole(!whole)}>
            {whole ? 'Show less' : `Show all (${counted(cut, 'more character')})`}
          </ShowMore>
        )}
        <span className="ml-auto">
          {counted(lines, 'line')} · {counted(text.length, 'character')}
        </span>
        <CopyButton label="Copy text" text={() => text} />
      </div>
    </div>
  );
}

/** The browser lays out only the chunks that are in view. */
function Chunks({ text }: { text: string }) {
  const chunks: string[] = [];
  for (let from = 0; from < text.length;) {
    const most = headOf(text.slice(from), CHUNK);
    const chunk = most.slice(0, most.lastIndexOf('\n') + 1) || most;
    chunks.push(chunk);
    from += chunk.length;
  }
  return chunks.map((chunk, at) => (
    <div key={at} className="[contain-intrinsic-height:auto_60rem] [content-visibility:auto]">
      <PlainMarks text={chunk} />
    </div>
  ));
}

export function startOf(text: string, { characters, lines }: typeof WHOLE): string {
  return headOf(text, characters).split('\n', lines).join('\n');
}

const costOf = (drawn: string) => countLines(drawn) / 2 + drawn.length / 200;

function previewOf(text: string, room = Infinity): string {
  if (startOf(text, WHOLE).length === text.length && costOf(text) <= room) return text;
  const preview = startOf(text, PREVIEW);
  return costOf(preview) <= room ? preview : startOf(text, GLIMPSE);
}

/** About how many plain values could be drawn in the time that this text takes. */
export function roomForText(text: string): number {
  return costOf(previewOf(text));
}

export function countLines(text: string): number {
  let lines = text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
