import type { Question } from '../../../core/result.ts';
import type { MarkStore } from './mark-store.ts';

/** Returns the way to show the answers again, after the page has changed. */
export function enableAnswers(store: MarkStore): () => void {
  const questionOf = (card: HTMLElement): Question => JSON.parse(card.dataset.question ?? '');
  const show = (): void => {
    for (const card of document.querySelectorAll<HTMLElement>('[data-question]')) {
      const { id, choices } = questionOf(card);
      const answer = store.answerTo(id);
      if (answer)
        for (const [at, button] of card.querySelectorAll('input').entries())
          button.checked = choices[at] === answer.choice;
    }
  };
  document.addEventListener('change', ({ target }) => {
    const card = (target as Element).closest<HTMLElement>('[data-question]');
    const choice = card && questionOf(card).choices[Number((target as HTMLInputElement).value)];
    if (card && choice) store.answer(questionOf(card), choice);
  });
  store.addEventListener('change', show);
  show();
  return show;
}
