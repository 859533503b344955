import type { Question } from '../../../core/result.ts';
import type { MarkStore } from './mark-store.ts';

export function enableAnswers(store: MarkStore): void {
  for (const card of document.querySelectorAll<HTMLElement>('[data-question]')) {
    const question: Question = JSON.parse(card.dataset.question ?? '');
    const buttons = [...card.querySelectorAll<HTMLInputElement>('input[type="radio"]')];
    const show = (): void => {
      const chosen = buttons[question.choices.indexOf(store.answerTo(question.id)?.choice ?? '')];
      if (chosen) chosen.checked = true;
    };
    card.addEventListener('change', () => {
      const choice = question.choices[buttons.findIndex(({ checked }) => checked)];
      if (choice !== undefined) store.answer(question, choice);
    });
    store.addEventListener('change', show);
    show();
  }
}
