import { useMemo, useRef, type RefObject } from 'react';
import type { Finding } from '#core/config/finding.ts';

const LINE_HEIGHT = 20;
const PADDING = 8;

const EXAMPLE = `persistent_state: true
agents:
  - name: helper
    tools:
      - kb_search
      - name: ticket_close
        hitl_config:
          requires_human_approval: true`;

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  text: string;
  errors: Finding[];
  warnings: Finding[];
  onChange: (text: string) => void;
}

/** Puts the caret on a finding, and brings it into view. */
export function goTo(editor: HTMLTextAreaElement, { line, column }: Finding): void {
  const above = editor.value.split('\n', line - 1);
  const offset = above.reduce((length, text) => length + text.length + 1, column - 1);
  editor.focus();
  editor.setSelectionRange(offset, offset);
  editor.scrollTop = line * LINE_HEIGHT - editor.clientHeight / 2;
}

/** A plain text area over a layer with line numbers and the lines that have findings. */
export function ConfigEditor({ ref, text, errors, warnings, onChange }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const lines = text.split('\n').length;
  const numbers = useMemo(() => Array.from({ length: lines }, (_, index) => index + 1).join('\n'), [lines]);
  const marks = new Map([
    ...warnings.map(({ line }) => [line, 'border-warn bg-warn-soft'] as const),
    ...errors.map(({ line }) => [line, 'border-danger bg-danger-soft'] as const),
  ]);

  return (
    <div
      className="relative overflow-hidden rounded-lg border border-line-strong font-mono text-xs max-md:text-lg"
      style={{ lineHeight: `${LINE_HEIGHT}px` }}
    >
      <div ref={layer} aria-hidden className="absolute inset-x-0" style={{ top: PADDING }}>
        {[...marks].map(([line, look]) => (
          <div
            key={line}
            className={`absolute inset-x-0 border-l-2 ${look}`}
            style={{ top: (line - 1) * LINE_HEIGHT, height: LINE_HEIGHT }}
          />
        ))}
        <pre className="relative w-11 pr-2 text-right text-xs leading-[inherit] text-ink-faint">
          {numbers}
        </pre>
      </div>
      <textarea
        ref={ref}
        aria-label="Config, as YAML or JSON"
        aria-invalid={errors.length > 0}
        placeholder={EXAMPLE}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        className="relative ml-11 block h-72 w-[calc(100%-2.75rem)] resize-y rounded-r-lg border-l px-2.5 -outline-offset-2 md:h-104"
        style={{ paddingBlock: PADDING }}
        value={text}
        onChange={({ target }) => onChange(target.value)}
        onScroll={({ currentTarget }) =>
          layer.current?.style.setProperty('translate', `0 ${-currentTarget.scrollTop}px`)
        }
      />
    </div>
  );
}
