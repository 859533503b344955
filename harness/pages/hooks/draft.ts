import { useMemo, useReducer } from 'preact/hooks';
import { useStore } from './context.ts';

/** The draft under a key, and the way to change or drop it. It is read once, so another tab's typing never shows here. */
export function useDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const store = useStore();
  const drafts = store.drafts.value;
  const own = useMemo(() => ({ draft: drafts.read<Draft>(key) }), [drafts, key]);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const write = (draft: Draft | undefined): void => {
    // The marker may have given their name since this was drawn.
    store.drafts.value.write(key, draft, own.draft);
    own.draft = draft;
    redraw(undefined);
  };
  return [own.draft, write];
}
