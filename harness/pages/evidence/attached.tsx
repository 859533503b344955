import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { WorkData } from '../../report/html/page-data.ts';
import { fromRoot } from '../hooks/context.ts';

export function Attached({ path, work }: { path: string; work: WorkData }): VNode {
  const copy = work.attachments.find(([name]) => name === path)?.[1];
  if (!copy)
    return (
      <p class="callout">
        <code>{path}</code> is not shown. The report shows only PDFs and raster images, and only the first few. Open it
        from the student's submission.
      </p>
    );
  const url = fromRoot(copy);
  return (
    <figure class="attachment">
      <figcaption>
        <code>{path}</code>{' '}
        <a href={url} target="_blank" rel="noopener">
          Open in a new tab
        </a>
      </figcaption>
      {copy.endsWith('.pdf') ? <Pdf url={url} title={path} /> : <img src={url} alt={path} loading="lazy" />}
    </figure>
  );
}

/** The viewer of a damaged PDF takes the keyboard by itself, whatever the frame's attributes say. This hands it back. */
function Pdf({ url, title }: { url: string; title: string }): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    let focused = document.activeElement;
    let isTabbing = false;
    const listening = new AbortController();
    const { signal } = listening;
    const handBack = (): void => {
      if (document.activeElement !== frame.current || frame.current?.matches(':hover') || isTabbing) return;
      // The focus cannot move while it is being lost.
      setTimeout(() => {
        frame.current?.blur();
        (focused as HTMLElement | null)?.focus({ preventScroll: true });
      });
    };
    addEventListener(
      'focusin',
      ({ target }) => {
        focused = target as Element;
      },
      { signal },
    );
    addEventListener(
      'keydown',
      ({ key }) => {
        isTabbing = key === 'Tab';
      },
      { signal },
    );
    addEventListener('blur', handBack, { signal });
    return () => listening.abort();
  }, []);
  return <iframe ref={frame} src={`${url}#navpanes=0&view=Fit`} title={title} loading="lazy" />;
}
