import { roundPoints } from '../../../core/result.ts';
import { isInRange, isStale, type Mark } from '../../../marks/mark.ts';
import type { MarkTarget } from '../page-data.ts';
import { find, setText } from './elements.ts';
import type { MarkStore } from './mark-store.ts';

/** A score and a comment. What is typed is stored at once; without a valid score, only the comment is kept. */
export class MarkForm {
  readonly element = find<HTMLTemplateElement>('#mark-form').content.firstElementChild?.cloneNode(true) as HTMLElement;
  readonly score = find<HTMLInputElement>('[name=score]', this.element);
  readonly comment = find<HTMLTextAreaElement>('[name=comment]', this.element);
  readonly #store: MarkStore;
  readonly #onGiven: () => void;
  #target: MarkTarget;
  #shown: Mark | undefined;
  #isWriting = false;

  constructor(store: MarkStore, target: MarkTarget, onGiven: () => void = () => {}) {
    this.#store = store;
    this.#target = target;
    this.#onGiven = onGiven;
    this.element.addEventListener('input', () => this.#record());
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      this.accept();
    });
    this.comment.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.accept();
    });
    find('[name=full]', this.element).addEventListener('click', () => this.give(this.#target.max));
    find('[name=zero]', this.element).addEventListener('click', () => this.give(0));
    find('[name=withdraw]', this.element).addEventListener('click', () => {
      store.set(this.#target, null, '');
      this.focus();
    });
    store.addEventListener('change', () => {
      if (!this.#isWriting && store.get(this.#target)?.at !== this.#shown?.at) this.show(this.#target);
    });
    this.show(target);
  }

  show(target: MarkTarget): void {
    this.#target = target;
    const mark = this.#store.get(target);
    this.score.value = String(mark?.score ?? target.suggested ?? '');
    this.comment.value = mark?.comment ?? '';
    const range = target.min < 0 ? `from ${target.min} to ${target.max}` : `out of ${target.max}`;
    setText(find('.range', this.element), range);
    this.#describe(false);
  }

  focus(): void {
    this.score.focus({ preventScroll: true });
    this.score.select();
  }

  give(score: number): void {
    this.score.value = String(score);
    this.accept();
  }

  accept(): void {
    if (this.#typedScore() === null) {
      this.#describe(true);
      this.focus();
      return;
    }
    this.#record();
    this.#onGiven();
  }

  #typedScore(): number | null {
    const text = this.score.value.trim().replace(',', '.');
    const isValid = /^-?(\d+\.?\d*|\.\d+)$/.test(text) && isInRange(Number(text), this.#target);
    return isValid ? roundPoints(Number(text)) : null;
  }

  #record(): void {
    const score = this.#typedScore();
    this.#isWriting = true;
    // Typing 20 where 15 is the most must not leave the 2 behind as a mark.
    this.#store.set(this.#target, score, this.comment.value);
    this.#isWriting = false;
    this.#describe(score === null && !['', '-'].includes(this.score.value.trim()));
  }

  #describe(isInvalid: boolean): void {
    const { min, max, fingerprint, suggested } = this.#target;
    const mark = this.#store.get(this.#target);
    const given = this.#store.scoreOf(this.#target);
    this.#shown = mark;
    const stale = find('.stale', this.element);
    stale.hidden = !mark || !isStale(mark, fingerprint);
    setText(stale, stale.hidden ? '' : `The submission changed after it got ${mark?.score}. Enter confirms that mark.`);
    find<HTMLButtonElement>('[name=withdraw]', this.element).disabled = (mark?.score ?? null) === null;
    this.score.setAttribute('aria-invalid', String(isInvalid));

    const state = find('.state', this.element);
    state.className = `state ${isInvalid ? 'short' : given === undefined ? 'muted' : 'given'}`;
    if (isInvalid) setText(state, `Type a score from ${min} to ${max}.`);
    else if (given !== undefined) setText(state, `Marked ${given} / ${max}.`);
    else setText(state, suggested === undefined ? 'Not marked.' : `Not marked. The grader suggests ${suggested}.`);
  }
}
