import type { VNode } from 'preact';
import type { FileChange } from '../../core/result.ts';

export function Changes({ changes }: { changes: FileChange[] }): VNode {
  const lineView = (file: string, line: string): VNode | string | undefined => {
    const from = /^@@ -(\d+)/.exec(line)?.[1];
    if (from) return <span class="muted">{`${file}, from line ${from}:\n`}</span>;
    if (line === '') return undefined;
    return line.startsWith('+') ? (
      <ins>{`${line}\n`}</ins>
    ) : line.startsWith('-') ? (
      <del>{`${line}\n`}</del>
    ) : (
      `${line}\n`
    );
  };
  return (
    <pre class="changes">{changes.map(({ file, patch }) => patch.split('\n').map((line) => lineView(file, line)))}</pre>
  );
}
