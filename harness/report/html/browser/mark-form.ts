import { plural } from '../../../core/printable.ts';
import { roundPoints, sumPoints } from '../../../core/result.ts';
import { isInRange, type Mark, markKey, type ScoreRange, withComments } from '../../../marks/mark.ts';
import type { MarkTarget } from '../page-data.ts';
import { CommentList } from './comment-list.ts';
import { find, fromTemplate, numberIn, onClick, setText } from './elements.ts';
import type { GivenMark, MarkStore } from './mark-store.ts';
import { lasting, recall, remember } from './storage.ts';

const PERCENT: ScoreRange = { min: 0, max: 100 };

/** A comment that was typed and not given, and the time of the mark that it was typed over. */
interface Draft {
  comment: string;
  over?: string;
}

/** A score and a comment, for one target or many. Nothing changes a mark until a valid score is confirmed. */
export class MarkForm {
  readonly element = fromTemplate('#mark-form');
  readonly score = find<HTMLInputElement>('[name=score]', this.element);
  readonly comment = find<HTMLTextAreaElement>('[name=comment]', this.element);
  readonly #store: MarkStore;
  readonly #reusable: CommentList;
  readonly #onGiven: () => void;
  #targets: MarkTarget[] = [];
  #shown: Mark | undefined;
  #uses: string[] = [];
  /** The score before deductions, unless the box has been typed in since. */
  #base: number | undefined;
  #isEdited = false;

  constructor(store: MarkStore, onGiven: () => void = () => {}) {
    [this.#store, this.#onGiven] = [store, onGiven];
    this.#reusable = new CommentList(find('.reusable', this.element), store, (id, isOn) => this.#toggle(id, isOn));
    this.score.addEventListener('input', () => {
      [this.#base, this.#isEdited] = [undefined, true];
      this.#describe(!this.#typed() && !['', '-'].includes(this.score.value.trim()));
    });
    this.comment.addEventListener('input', () => {
      this.#isEdited = true;
      this.#keepDraft({ comment: this.comment.value, over: this.#shown?.at });
      this.#describe(false);
    });
    this.comment.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.accept();
    });
    // Enter in the score box clicks the first button, so this serves both.
    onClick('[name=accept]', () => this.accept(), this.element);
    onClick('[name=full]', () => this.giveFull(), this.element);
    onClick('[name=zero]', () => this.give(0), this.element);
    onClick('[name=withdraw]', () => this.#withdraw(), this.element);
    store.addEventListener('change', () => {
      if (this.#targets.length === 0) return;
      if (!this.#isEdited) this.show(this.#targets);
      else this.#showScore();
    });
  }

  show(targets: MarkTarget[]): void {
    const wasFocused = document.activeElement === this.score;
    this.#targets = targets;
    const mark = this.#mark;
    const draft = recall<Draft>(lasting, this.#draftKey);
    const hasDraft = draft !== undefined && draft.over === mark?.at && draft.comment !== (mark?.comment ?? '');
    [this.#shown, this.#uses, this.#base, this.#isEdited] = [
      mark,
      mark?.uses ?? [],
      mark?.score ?? undefined,
      hasDraft,
    ];
    this.score.value = String(targets[0]?.suggested ?? '');
    this.comment.value = hasDraft ? draft.comment : (mark?.comment ?? '');
    // An override was about the old work. It must not undo a fix at the press of one key.
    if (this.#isOutdated) [this.#uses, this.#base, this.comment.value] = [[], targets[0]?.decided, ''];
    // Nor may one key turn 10 out of 10 into 10 out of 20.
    else if (mark?.outOf !== undefined && targets[0] && mark.outOf !== targets[0].max) this.#base = undefined;
    const { min, max } = this.#range;
    const range = min < 0 ? `from ${min} to ${max}` : `out of ${max}`;
    setText(find('.range', this.element), this.#range === PERCENT ? "% of each check's points" : range);
    find('.reusable', this.element).hidden = this.#range === PERCENT;
    this.#showScore();
    if (wasFocused) this.score.select();
  }

  get hasTypedScore(): boolean {
    return this.#isEdited && this.#base === undefined && this.score.value !== String(this.#targets[0]?.suggested ?? '');
  }

  focus(): void {
    this.score.focus({ preventScroll: true });
    this.score.select();
  }

  giveFull(): void {
    this.give(this.#range.max);
  }

  /** Only the deductions that have just been ticked come off it. */
  give(score: number): void {
    const isKept = (id: string): boolean =>
      score <= 0 || !this.#shown?.uses?.includes(id) || this.#deduction([id]) === 0;
    [this.#base, this.#uses] = [score, this.#uses.filter(isKept)];
    this.#showScore();
    this.accept();
  }

  /** `others` get the same mark. */
  accept(others: MarkTarget[] = []): void {
    const given = this.#typed();
    if (!given) {
      this.#describe(true);
      this.focus();
      return;
    }
    const shareOf = ({ max }: MarkTarget): number => roundPoints(((given.score ?? 0) * max) / PERCENT.max);
    this.#settle([...this.#targets, ...others], (target) =>
      this.#range === PERCENT ? { ...given, score: shareOf(target) } : given,
    );
    this.#onGiven();
  }

  #withdraw(): void {
    this.#settle(this.#targets, () => ({ score: null, comment: '' }));
    this.focus();
  }

  #settle(targets: MarkTarget[], markFor: (target: MarkTarget) => GivenMark): void {
    const marks = targets.map((target): [MarkTarget, GivenMark] => [target, markFor(target)]);
    this.#keepDraft(undefined);
    this.#isEdited = false;
    this.#store.give(marks);
    this.show(this.#targets);
  }

  /** Of several targets, the mark that they share, if they do. */
  get #mark(): Mark | undefined {
    const [first, ...others] = this.#targets.map((target) => this.#store.get(target));
    return this.#range !== PERCENT && others.every((other) => other?.score === first?.score) ? first : undefined;
  }

  get #isOutdated(): boolean {
    const [first] = this.#targets;
    return first?.decided !== undefined && this.#mark !== undefined && this.#store.changeOf(first) !== undefined;
  }

  /** Checks of different sizes are marked by their share. */
  get #range(): ScoreRange {
    const [first = PERCENT] = this.#targets;
    return this.#targets.every(({ check }) => check === this.#targets[0]?.check) ? first : PERCENT;
  }

  get #draftKey(): string {
    return `${this.#store.prefix}draft ${this.#targets.length} ${this.#targets[0] && markKey(this.#targets[0])}`;
  }

  #keepDraft(draft: Draft | undefined): void {
    remember(lasting, this.#draftKey, draft);
  }

  #deduction(uses: string[]): number {
    return sumPoints(this.#store.comments.filter(({ id }) => uses.includes(id)).map(({ deduction }) => deduction));
  }

  #typed(): GivenMark | undefined {
    const typed = numberIn(this.score);
    const score = this.#base ?? (typed === undefined ? undefined : roundPoints(typed + this.#deduction(this.#uses)));
    const isValid = score !== undefined && isInRange(score, this.#range) && isInRange(typed ?? score, this.#range);
    return isValid ? { score, comment: this.comment.value, uses: this.#uses } : undefined;
  }

  /** Deductions start from full marks, unless a person has given another score. */
  #toggle(id: string, isOn: boolean): void {
    this.#base ??= (this.hasTypedScore ? this.#typed()?.score : undefined) ?? this.#range.max;
    this.#uses = [...this.#uses.filter((other) => other !== id), ...(isOn ? [id] : [])];
    this.#isEdited = true;
    this.#showScore();
    this.focus();
  }

  #showScore(): void {
    if (this.#base !== undefined) {
      const mark = { score: this.#base, comment: '', uses: this.#uses };
      this.score.value = String(withComments(mark, this.#store.comments, this.#range).score);
    }
    this.#reusable.show(this.#uses);
    this.#describe(false);
  }

  #describe(isInvalid: boolean): void {
    const [first] = this.#targets as [MarkTarget];
    const mark = this.#mark;
    const callout = find('.stale', this.element);
    const hasMoved = mark?.at !== this.#shown?.at;
    callout.hidden = !mark || !(hasMoved || this.#store.changeOf(first));
    const stale = this.#whyStale(first, mark?.outOf);
    setText(
      callout,
      callout.hidden ? '' : hasMoved ? 'This was marked elsewhere while you typed. Enter replaces that mark.' : stale,
    );
    find<HTMLButtonElement>('[name=withdraw]', this.element).disabled = (mark?.score ?? null) === null;
    this.score.setAttribute('aria-invalid', String(isInvalid));
    const given = this.#targets.every((target) => this.#store.scoreOf(target) !== undefined);
    const state = find('.state', this.element);
    state.className = `state ${isInvalid ? 'short' : given && !this.#isEdited ? 'given' : 'muted'}`;
    setText(state, this.#state(isInvalid, given));
  }

  #whyStale(target: MarkTarget, outOf: number = target.max): string {
    const got = `${this.#store.staleScoreOf(target)}${outOf === target.max ? '' : ` out of ${outOf}`}`;
    const subject = { submission: 'The submission', points: 'The points', verdict: "The grader's verdict" };
    const confirm = outOf === target.max ? 'Enter confirms that mark.' : `Give a score out of ${target.max}.`;
    const remedy = this.#isOutdated ? `The grader now gives ${target.decided}.` : confirm;
    return `${subject[this.#store.changeOf(target) ?? 'submission']} changed after it got ${got}. ${remedy}`;
  }

  #state(isInvalid: boolean, isGiven: boolean): string {
    const { min, max } = this.#range;
    const [first] = this.#targets as [MarkTarget];
    const students = plural(new Set(this.#targets.map(({ student }) => student)).size, 'student');
    const edit = this.#isEdited ? ' Enter gives what you have typed.' : '';
    if (isInvalid)
      return `Type a score from ${min} to ${roundPoints(Math.max(min, max - this.#deduction(this.#uses)))}.`;
    if (this.#targets.some((target) => this.#store.isOnItsWay(target))) return 'Saving…';
    if (this.#targets.length > 1) return isGiven ? `Marked ${students}.${edit}` : `This marks ${students}.`;
    if (isGiven) return `Marked ${this.#store.scoreOf(first)} / ${max}.${edit}`;
    return `Not marked.${edit || (first.suggested === undefined ? '' : ` The grader suggests ${first.suggested}.`)}`;
  }
}
