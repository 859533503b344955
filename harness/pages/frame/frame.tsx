import type { VNode } from 'preact';
import { INDEX_PAGE, QUEUE_PAGE, SIMILAR_PAGE } from '../../report/html/page-data.ts';
import { fromRoot, useStore } from '../hooks/context.ts';
import { Button } from '../parts/controls.tsx';
import { PromptDialog } from './prompts.tsx';
import { StatusStrip } from './status-strip.tsx';

const PLACES = [
  ['index', INDEX_PAGE, 'Class'],
  ['queue', QUEUE_PAGE, 'Review queue'],
  ['similar', SIMILAR_PAGE, 'Similarity'],
] as const;

/** What every page has around its own content. */
export function PageFrame(): VNode {
  const store = useStore();
  const { kind } = store.link.page.value;
  return (
    <>
      <header class="bar">
        <strong>{document.body.dataset.title}</strong>
        <nav aria-label="Report">
          {PLACES.map(([own, url, name]) => (
            <a key={own} href={fromRoot(url)} aria-current={own === kind ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <Button id="marker" class="link" onPress={() => store.askName()}>
          {store.marker.value ? `Marking as ${store.marker.value}` : 'Give your name'}
        </Button>
      </header>
      <StatusStrip />
      <PromptDialog />
    </>
  );
}
