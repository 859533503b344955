import { find } from './elements.ts';
import type { MarkForm } from './mark-form.ts';

export function bindKeys(form: MarkForm, actions: Record<string, () => void>): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
    if (key === 'escape') return form.focus();
    if ((event.target as Element).closest('textarea, .comment-editor, .terminal, .question')) return;
    if (key === 'enter' && (event.target as Element).closest('a, button, summary')) return;
    const action = actions[key];
    if (action || (event.target === form.score && /^\p{L}$/u.test(key))) {
      // A stray letter would spoil the score, and with it the mark.
      event.preventDefault();
      // A key held down must not mark work that nobody has seen.
      if (!event.repeat || key === 'n' || key === 'p') action?.();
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
