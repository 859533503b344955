/** No letter is a command, so prose can run none. This covers the two keys that prose shares with buttons. */
import { useLayoutEffect, useRef } from 'preact/hooks';

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.matches('textarea, input:not([type=checkbox])');
}

/** A character, but not the space that presses a button. AltGr comes as Ctrl and Alt together. */
export function isCharacter({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return (/^\S$/u.test(key) || key === 'Dead' || key === 'Process') && !metaKey && (!ctrlKey || altKey);
}

/** Somebody who types words at a button does not mean its Space or Enter. Nor does somebody who holds a key down. */
export function guardProse(): void {
  let isInProse = false;
  const guard = (event: KeyboardEvent): void => {
    const isPress = event.key === 'Enter' || (event.key === ' ' && !isTextField(event.target));
    if (isPress && (isInProse || (event.repeat && event.key === 'Enter' && !event.shiftKey))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'keydown' && !isPress && event.key !== 'Shift' && event.key !== 'Backspace') {
      isInProse = isCharacter(event) && !isTextField(event.target);
    }
  };
  addEventListener('keydown', guard, true);
  addEventListener('keyup', guard, true);
  for (const type of ['pointerdown', 'focusin'])
    addEventListener(type, () => {
      isInProse = false;
    });
}

/** Keys that are pressed anywhere on the page, unless a dialog is open. */
export function usePageKeys(onKey: (event: KeyboardEvent) => void): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!event.defaultPrevented && !document.querySelector('dialog[open]')) latest.current(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** Enter in a comment confirms it, and Shift+Enter starts a new line. */
export function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}
