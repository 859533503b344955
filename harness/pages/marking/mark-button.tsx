import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../hooks/context.ts';
import { Button } from '../parts/controls.tsx';
import type { Targets } from './mark-draft.ts';
import { MarkForm } from './mark-form.tsx';
import { focusScore } from './score-focus.ts';
import { useMarking } from './use-marking.ts';

interface Opening {
  draftKey: string;
  targets: Targets;
  label: string;
  obstacle?: string;
  startsOpen?: boolean;
}

/** A button, and the form that it opens. A form with a draft is open from the start. */
export function useMarkButton({ label, startsOpen, ...form }: Opening): [button: VNode, form: ComponentChildren] {
  const store = useStore();
  const [isOpen, setOpen] = useState(() => startsOpen || store.drafts.value.has(form.draftKey));
  const [presses, setPresses] = useState(0);
  const open = async (): Promise<void> => {
    if (!(await store.hasName())) return;
    setOpen(true);
    setPresses(presses + 1);
  };
  // Another version of the work gets a form of its own.
  const version = JSON.stringify(form.targets.length === 1 && form.targets[0]);
  return [
    <Button onPress={open}>{label}</Button>,
    isOpen && <OpenedForm key={version} {...form} presses={presses} onClose={() => setOpen(false)} />,
  ];
}

function OpenedForm({
  draftKey,
  targets,
  obstacle,
  presses,
  onClose,
}: Omit<Opening, 'label'> & { presses: number; onClose(): void }): VNode {
  const marking = useMarking(draftKey, targets);
  const scoreBox = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (presses === 0) return;
    focusScore(scoreBox);
    scoreBox.current?.closest('.mark-form')?.scrollIntoView({ block: 'nearest' });
  }, [presses]);
  const cancel = (): void => {
    marking.discard();
    onClose();
  };
  return (
    <MarkForm marking={marking} scoreBox={scoreBox} obstacle={obstacle}>
      <Button name="cancel" onPress={cancel}>
        {marking.isEdited || !marking.shown ? 'Cancel' : 'Close'}
      </Button>
    </MarkForm>
  );
}
