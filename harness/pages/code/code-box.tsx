import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface CodeBoxProps {
  text: string;
  /** The line that the caret starts on. */
  startsAt: number;
  onEdit(text: string): void;
}

/** A field for code, with the line numbers that a compiler's messages use. */
export function CodeBox({ text, startsAt, onEdit }: CodeBoxProps): VNode {
  const [numbers, field] = [useRef<HTMLPreElement>(null), useRef<HTMLTextAreaElement>(null)];
  const lines = text.split('\n');
  useLayoutEffect(() => {
    const box = field.current as HTMLTextAreaElement;
    const end = lines.slice(0, startsAt).join('\n').length;
    box.setSelectionRange(end, end);
    // It has no size until its dialog has opened.
    queueMicrotask(() => box.scrollTo(0, (startsAt / lines.length) * box.scrollHeight - box.clientHeight / 2));
  }, []);
  return (
    <div class="code-box">
      <pre ref={numbers} aria-hidden="true">
        {lines.map((_, at) => at + 1).join('\n')}
      </pre>
      <textarea
        ref={field}
        aria-label="The code"
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => onEdit(currentTarget.value)}
        onScroll={({ currentTarget }) => numbers.current?.scrollTo(0, currentTarget.scrollTop)}
      />
    </div>
  );
}
