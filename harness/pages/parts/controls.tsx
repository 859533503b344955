import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface ButtonProps {
  onPress(): unknown;
  /** It keeps its place and the focus, which a disabled button would lose. */
  isOff?: boolean;
  isPressed?: boolean;
  class?: string;
  id?: string;
  name?: string;
  label?: string;
  title?: string;
  children: ComponentChildren;
}

/** The second click of a double click is no new command. */
export function Button({ onPress, isOff, isPressed, label, children, ...rest }: ButtonProps): VNode {
  return (
    <button
      type="button"
      {...rest}
      aria-label={label}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      onClick={({ detail }) => isOff || detail > 1 || onPress()}
    >
      {children}
    </button>
  );
}

interface FormProps {
  onConfirm(): unknown;
  class?: string;
  onKeyDown?(event: KeyboardEvent): void;
  children: ComponentChildren;
}

export function ConfirmForm({ onConfirm, children, ...rest }: FormProps): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onConfirm();
  };
  return (
    <form {...rest} autocomplete="off" noValidate onSubmit={submit}>
      {children}
    </form>
  );
}

export function Submit({ children }: { children: ComponentChildren }): VNode {
  return (
    <button type="submit" class="primary" onClick={(event) => event.detail > 1 && event.preventDefault()}>
      {children}
    </button>
  );
}

interface FoldProps {
  summary: ComponentChildren;
  startsOpen?: boolean;
  class?: string;
  id?: string;
  children: ComponentChildren;
}

/** Once it is drawn, only the reader opens or closes it. */
export function Fold({ summary, startsOpen = false, children, ...rest }: FoldProps): VNode {
  const [open] = useState(startsOpen);
  return (
    <details {...rest} open={open}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  class?: string;
  children: ComponentChildren;
}

/** The focus goes to a field or the heading, and never to a button, which a key meant for the page would press. */
export function Dialog({ title, onClose, children, ...rest }: DialogProps): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('input, textarea') ?? dialog.querySelector('h2'))?.focus();
    return () => {
      dialog.close();
      // Chromium gives the focus back without the caret, and a field then takes no text.
      const opener = document.activeElement as HTMLElement | null;
      opener?.blur();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  const cancel = (event: Event): void => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog {...rest} ref={ref} aria-label={title} onCancel={cancel}>
      <h2 tabIndex={-1}>{title}</h2>
      {children}
    </dialog>
  );
}

interface ScrollerProps {
  label: string;
  class?: string;
  id?: string;
  children: ComponentChildren;
}

/** A box that scrolls, by keyboard too. */
export function Scroller({ label, children, ...rest }: ScrollerProps): VNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements lint/a11y/noNoninteractiveTabindex: A keyboard scrolls only what has the focus.
    <div {...rest} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

/** Takes a decimal comma too. */
export function numberIn(typed: string): number | undefined {
  const text = typed.trim().replace(',', '.');
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined;
}

/** Points to take off, with or without the minus. An empty box takes none. */
export function deductionIn(typed: string): number | undefined {
  const points = typed.trim() === '' ? 0 : numberIn(typed);
  return points === undefined ? undefined : Math.round(Math.abs(points) * 100) / 100;
}
