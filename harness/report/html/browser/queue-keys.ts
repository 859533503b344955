import { find } from './elements.ts';
import type { MarkForm } from './mark-form.ts';

export function bindKeys(form: MarkForm, actions: Record<string, () => void>): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const isWriting = (event.target as Element).closest('textarea, .comment-editor, .terminal, .question') !== null;
    if (event.altKey || event.isComposing || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey) {
      if (key !== 'z' || event.shiftKey || isWriting) return;
      event.preventDefault();
      return event.repeat ? undefined : actions.undo?.();
    }
    if (key === 'escape') return form.focus();
    if (isWriting) return;
    if (key === 'enter' && (event.target as Element).closest('a, button, summary')) return;
    // After a typed score, F and Z are more likely to start a comment than to replace that score.
    const action = form.hasTypedScore && /^[fz]$/.test(key) ? undefined : actions[key];
    if (!action && /^\p{L}$/u.test(key)) {
      // Somebody is writing a comment, and its later letters must not be taken for commands.
      form.comment.focus();
    } else if (action) {
      event.preventDefault();
      // A key held down must not mark work that nobody has seen.
      if (!event.repeat || key === 'n' || key === 'p') action();
    } else if (/^[\d-]$/.test(key) && event.target !== form.score) {
      form.focus();
    }
  });
}

export function warnWhenPdfHasKeyboard(form: MarkForm): void {
  const warning = find('#focus-warning');
  addEventListener('blur', () => {
    warning.hidden = !(document.activeElement instanceof HTMLIFrameElement);
  });
  // Not on focus: the panel would shift under the click that brings the focus back.
  for (const type of ['click', 'keydown']) {
    addEventListener(type, () => {
      warning.hidden = true;
    });
  }
  warning.addEventListener('click', () => form.focus());
}
