import type { RefObject } from 'preact';
import { isCharacter, isTextField } from '../hooks/keys.ts';

export function focusScore({ current: box }: RefObject<HTMLInputElement | null>): void {
  box?.focus({ preventScroll: true });
  box?.select();
}

/** A character that is typed outside any field goes to the score, which passes words on to the comment. */
export function catchTyping(event: KeyboardEvent, scoreBox: RefObject<HTMLInputElement | null>): void {
  if (isCharacter(event) && !isTextField(event.target)) focusScore(scoreBox);
}
