/** Tells a student which step went wrong, in the words of the solution's menu. */
import { isRawDraw } from '../chance/kept.ts';
import { listed } from '../core/printable.ts';
import { type Fault, sentence } from '../wording/asker.ts';
import type { ExpectedStep } from './expected.ts';
import type { GamePlan } from './playbook.ts';
import { gerundIn } from './senses.ts';

const MAX_TOLD = 8;
const MAX_DRAWS_TOLD = 4;

/** `After depositing 25 and withdrawing 30`. */
export function storyUpTo({ beats, draws }: GamePlan, at: number): string {
  const deeds: { verb: string; objects: string[] }[] = [];
  for (const [index, beat] of beats.slice(1, at + 1).entries()) {
    if (beat.isLook && (index + 1 < at || deeds.length > 0)) continue;
    const [{ verb, objects }, last] = [deedOf(beat), deeds.at(-1)];
    if (last?.verb === verb && objects.length > 0) last.objects.push(...objects);
    else deeds.push({ verb, objects });
  }
  const told = deeds.map(({ verb, objects }) =>
    `${verb} ${objects.length > MAX_TOLD ? `…, ${listed(objects.slice(-MAX_TOLD))}` : listed(objects)}`.trim(),
  );
  const steps =
    told.length > MAX_TOLD ? [`${told.length - MAX_TOLD + 1} other steps`, ...told.slice(1 - MAX_TOLD)] : told;
  const isList = deeds.length > 1 && deeds.some(({ objects }) => objects.length > 1);
  const story = steps.length === 0 ? 'at the start' : `after ${isList ? steps.join(', then ') : listed(steps)}`;
  const line = beats[at]?.moves.at(-1)?.line ?? -1;
  const numbers = draws.filter(
    (draw) => !draw.choice && draw.remark === undefined && !isRawDraw(draw) && (draw.after ?? 0) <= line + 1,
  );
  const values = numbers.slice(-MAX_DRAWS_TOLD).map(({ value }) => String(value));
  if (values.length === 0) return story.replace(/^a/, 'A');
  return `With ${listed(values)} as the ${numbers.length > MAX_DRAWS_TOLD ? 'last ' : ''}random number${values.length > 1 ? 's' : ''}, ${story}`;
}

function deedOf({ moves, option }: ExpectedStep): { verb: string; objects: string[] } {
  const [first] = moves;
  const values = moves.flatMap(({ kind, text }) =>
    kind === 'value' ? (/^-?[\d.]+$/.test(text) ? text : `"${text}"`) : [],
  );
  if (!first) return { verb: 'starting the program again', objects: [] };
  if (first.kind === 'stray' && !first.menu) return { verb: 'answering neither yes nor no', objects: [] };
  if (first.kind === 'stray') return { verb: 'choosing something that is not on the menu', objects: [] };
  if (first.kind === 'reply') return { verb: `answering ${first.isYes ? 'yes' : 'no'}`, objects: [] };
  if (values.length === 0) return { verb: 'choosing', objects: [`"${option?.label}"`] };
  const prompt = moves.findLast((move) => move.kind === 'value')?.prompt ?? '';
  const verb = (/guess/i.test(prompt) ? gerundIn(prompt) : undefined) ?? gerundIn(option?.label ?? prompt);
  return {
    verb: verb ?? (first.kind === 'choice' ? `choosing "${first.option.label}" with` : 'typing'),
    objects: [values.length > 1 ? `${values[0]} (${values.slice(1).join(', ')})` : String(values[0])],
  };
}

export function feedbackOn(plan: GamePlan, at: number, { expected, got }: Fault): string {
  return [`${storyUpTo(plan, at)}, ${expected}`, `Your program ${got}`].map(sentence).join(' ');
}
