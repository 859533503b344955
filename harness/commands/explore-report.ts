/** What `grade explore` prints. */
import { drawsInWords, usesChance } from '../chance/kept.ts';
import { inputsOf } from '../checks/conversation.ts';
import { quoted } from '../core/answers.ts';
import { listed, plural } from '../core/printable.ts';
import { kept } from '../core/remember.ts';
import type { CheckResult } from '../core/result.ts';
import type { ClassExploration, Divergence } from '../exploring/class.ts';
import type { Caution, Exploration } from '../exploring/explore.ts';
import type { Skipped } from '../exploring/fields.ts';
import type { FoundGame } from '../exploring/games/explore.ts';
import { labelOf } from '../exploring/search/doubts.ts';
import type { Surface, TriedInput } from '../exploring/surface.ts';
import type { ClassFinding } from '../report/html/page-data.ts';

const MAX_ANSWER_LENGTH = 200;
const MAX_WAYS = 3;

/** What the solution printed or gave, on one line, without the prompts and menus that it repeats. */
function answerOf({ outcome: { conversation, replies } }: TriedInput): string {
  const asked = new Set(conversation?.slice(0, 1).flatMap(({ output }) => output.split('\n')));
  const outputs =
    conversation
      ?.slice(conversation.length > 1 ? 1 : 0)
      .map(({ output, input }) => (input === undefined ? output : output.replace(/[^\n]*$/, ''))) ?? replies;
  const lines = outputs
    .flatMap((output) => output.split('\n'))
    .filter((line) => line.trim() !== '' && !asked.has(line));
  const text = lines.map((line) => line.replace(/^\| /, '').trim()).join(' / ') || 'nothing';
  return text.length > MAX_ANSWER_LENGTH ? `…${text.slice(-MAX_ANSWER_LENGTH)}` : text;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : [];
}

function bugLines(bugs: (Exploration['bugs'][number] & { surface: Surface })[]): string[] {
  return section(
    'Possible bugs in your solution. These inputs are not kept:',
    bugs.map(
      ({ surface, attempt, isInDoubt }) =>
        `${surface.show(attempt)}: ${attempt.outcome.trouble?.message}${isInDoubt ? ' That is no bug if the handout rules this input out.' : ''}`,
    ),
  );
}

function cautionLine({ text, evidence }: Caution): string {
  return evidence ? `${text} (${evidence})` : text;
}

/** One line for each prompt or parameter. */
function leftOutLines({ surface, leftOut }: Pick<Exploration, 'surface' | 'leftOut'>): string[] {
  const groups = new Map<string, Exploration['leftOut']>();
  for (const each of leftOut)
    kept(groups, each.doubt.slot ? labelOf(each.doubt.slot) : each.doubt.text, () => []).push(each);
  return [...groups].map(([label, all]) => {
    const [{ attempt, doubt, fault }] = all as [Exploration['leftOut'][number]];
    const catches = fault ? `, which would catch ${fault.summary} on line ${fault.place.line}` : '';
    const others = all.length > 1 ? `. Also ${listed(all.slice(1).map((each) => each.doubt.kind ?? label))}` : '';
    return `${doubt.text}, as in ${surface.show(attempt)}${catches}${others}.`;
  });
}

export function explorationLines({
  surface,
  tried,
  kept: inputs,
  known,
  faults,
  leftOut,
  bugs,
}: Exploration): string[] {
  const already = known > 0 ? `, beside ${known} that ${known === 1 ? 'is a check' : 'are checks'} already` : '';
  const caught =
    faults.planted > 0
      ? ` ${surface.recorded.length + known > 0 ? 'With your checks, they' : 'They'} catch ${faults.caught} of ${plural(faults.planted, 'planted fault')}.`
      : '';
  return [
    `${surface.title}: kept ${inputs.length} of ${plural(tried, 'input')}${already}.${caught}`,
    '',
    ...inputs.flatMap(({ attempt, reason, cautions }) => [
      `${cautions.length > 0 ? '?' : ' '} ${surface.show(attempt)}: ${reason}`,
      `      → ${answerOf(attempt)}`,
    ]),
    ...(inputs.length > 0 ? [''] : []),
    ...section('Check that the handout allows the inputs marked ?. If it does not, set explore.inputs. They have:', [
      ...new Set(inputs.flatMap(({ cautions }) => cautions.map(cautionLine))),
    ]),
    ...section(
      'Left out as doubtful, since the handout may not allow them. If it does, set explore.inputs or add --doubtful:',
      leftOutLines({ surface, leftOut }),
    ),
    ...bugLines(bugs.map((bug) => ({ ...bug, surface }))),
    ...surface.remarks.flatMap((remark) => [remark, '']),
  ];
}

export function gameLines({ entry, tried, runs, isOfChance }: FoundGame): string[] {
  return [
    `${entry}: kept ${runs.length} of ${plural(tried, isOfChance ? 'game' : 'run')}${isOfChance ? '' : ' with a restart'}.`,
    '',
    ...runs.flatMap(({ recording, chance, reason }) => [
      `  ${
        recording.sessions
          .map((each) =>
            inputsOf(each)
              .map((line) => line || '""')
              .join(', '),
          )
          .join('; restart; ') || 'no input'
      }: ${reason}`,
      ...(usesChance(chance) ? [`      draws ${drawsInWords(chance)}`] : []),
    ]),
    '',
  ];
}

export function skippedLines(skipped: Skipped[]): string[] {
  return section(
    'Not explored:',
    skipped.map(({ what, why }) => `${what}: ${why}`),
  );
}

export function classLines(
  { findings, bugs, undecided, unlisted, hasTried }: ClassExploration,
  size: number,
): string[] {
  if (size === 0) return ['No student has full marks for what their program does, so there is nothing to compare.'];
  return [
    ...(findings.length === 0 && hasTried
      ? [
          `No input was found on which ${size === 1 ? 'the student' : `any of the ${size} students`} with full marks differs from your solution.`,
          '',
        ]
      : []),
    ...findings.flatMap((finding) => findingLines(finding, size)),
    ...section(
      'These students differ on yet other inputs. Explore again once the class is graded on those above:',
      unlisted.size > 0 ? [[...unlisted].sort().join(', ')] : [],
    ),
    ...section(
      'Some runs of these students could not be judged, and were not counted:',
      undecided.size > 0 ? [[...undecided].sort().join(', ')] : [],
    ),
    ...bugLines(bugs),
  ];
}

/** What the solution does, and the students by the way in which they differ, the commonest first. */
function contrastOf({ surface, attempt, students }: Divergence): { own: string; ways: [way: string, ids: string[]][] } {
  const byWay = new Map<string, string[]>();
  for (const [id, check] of students) kept(byWay, wayOf(check, surface, students.size), () => []).push(id);
  const ways = [...byWay].sort(([, one], [, other]) => other.length - one.length);
  const check = students.get(ways[0]?.[1][0] ?? '');
  const expected = check?.difference?.expected;
  const own =
    surface.kind === 'call'
      ? `gives ${answerOf(attempt)}`
      : `prints ${quoted(expected && isMisprint(check) ? expected : answerOf(attempt))}`;
  return { own, ways };
}

function doubtsOf({ students, cautions, isInDoubt }: Divergence, size: number): string[] {
  return [
    ...(students.size > Math.max(1, size / 2)
      ? ['That is most of them, so your solution or this input may be at fault.']
      : []),
    ...cautions.map((caution) => `Doubtful: it has ${cautionLine(caution)}.`),
    ...(isInDoubt ? ['It becomes a check only with --doubtful, or if explore.inputs allows it.'] : []),
  ];
}

function findingLines(finding: Divergence, size: number): string[] {
  const { surface, attempt, students } = finding;
  const { own, ways } = contrastOf(finding);
  const isOne = students.size === 1;
  const others = ways.slice(MAX_WAYS).flatMap(([, ids]) => ids);
  return [
    `${plural(students.size, 'student')} with full marks ${isOne ? 'differs' : 'differ'} from your solution on ${surface.show(attempt)}. It ${own}${ways.length === 1 ? `, and ${isOne ? 'that program' : 'they'} ${ways[0]?.[0]}` : '.'}`,
    ...(ways.length === 1
      ? [`  ${[...students.keys()].join(', ')}`]
      : ways.slice(0, MAX_WAYS).map(([way, ids]) => `  ${ids.join(', ')}: ${way}`)),
    ...(others.length > 0 ? [`  ${others.join(', ')}: differ in other ways.`] : []),
    ...doubtsOf(finding, size).map((doubt) => `  ${doubt}`),
    '',
  ];
}

/** The same for the class page. */
export function shownFinding(finding: Divergence, size: number, fingerprintOf: (id: string) => string): ClassFinding {
  const { surface, attempt, students } = finding;
  return {
    input: surface.show(attempt),
    solution: contrastOf(finding).own,
    students: [...students].map(([id, check]) => ({
      id,
      fingerprint: fingerprintOf(id),
      way: wayOf(check, surface, 1),
    })),
    doubts: doubtsOf(finding, size),
  };
}

function isMisprint({ difference }: CheckResult): boolean {
  return typeof difference?.actual === 'string' && !difference.actual.startsWith('(');
}

/** Completes "they …". */
function wayOf(check: CheckResult, { kind }: Surface, count: number): string {
  const ending = count === 1 ? 's' : '';
  const actual = check.difference?.actual ?? '';
  if (!isMisprint(check)) return `${count === 1 ? 'is' : 'are'} told: ${check.message.split('\n')[0]}`;
  return kind === 'call' ? `give${ending} ${actual.replace(/^\| /, '')}.` : `print${ending} ${quoted(actual)}.`;
}
