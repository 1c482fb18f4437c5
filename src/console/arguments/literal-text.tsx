import { describeInvisible, markOf, revealInvisible, splitInvisible } from '#core/text/invisible.ts';

/** Past this many, an element for each mark would cost too much, and marks are drawn as plain text. */
const MAX_MARKS = 160;

/** Text as it is, with every invisible character marked. Its parent's `white-space` decides whether lines break. */
export function LiteralText({ text }: { text: string }) {
  const parts = splitInvisible(text);
  if (parts.length > MAX_MARKS * 2) return <PlainMarks text={text} />;
  return (
    <bdi dir="ltr">
      {parts.map((part, at) => {
        if (at % 2 === 0) return part;
        const endsLine = part === '\r' && parts[at + 1] === '' && parts[at + 2] === '\n';
        // The marks of ordinary white space are drawn by CSS, so that selecting the text leaves them out.
        if (part === '\n' || part === '\t' || endsLine) {
          const mark = part === '\n' ? '↵' : endsLine ? 'CR' : '→';
          return (
            <span
              key={at}
              data-mark={mark}
              className="before:pl-0.5 before:font-sans before:text-[0.8em] before:text-ink-faint/70 before:content-[attr(data-mark)]"
            >
              {part}
            </span>
          );
        }
        return (
          <span
            key={at}
            title={describeInvisible(part)}
            className="mx-px rounded-sm border border-warn/40 bg-warn-soft px-0.5 font-mono text-[0.8em] whitespace-nowrap text-warn"
          >
            {markOf(part)}
          </span>
        );
      })}
    </bdi>
  );
}

export function PlainMarks({ text }: { text: string }) {
  return (
    <bdi dir="ltr" className="whitespace-break-spaces">
      {text.replace(/[^\n\t]+/g, revealInvisible)}
    </bdi>
  );
}
