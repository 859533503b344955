import { isAbsolute } from 'node:path';
import yargs from 'yargs';
import { GradewrightError } from '../core/errors.ts';
import { buildInfo } from '../core/installation.ts';
import { didYouMean } from '../core/suggest.ts';
import { LANGUAGES } from '../languages/registry.ts';
import { COMMANDS } from './terminal.ts';

const EXAMPLE_LANGUAGES = LANGUAGES.filter(({ example }) => example).map(({ name }) => name);

const assignment = {
  alias: 'a',
  type: 'string',
  requiresArg: true,
  describe: 'A built-in name, an assignment file or its folder',
} as const;
const sandbox = {
  type: 'boolean',
  default: true,
  describe: 'Contain the programs. --no-sandbox runs them as you',
} as const;
const jobs = {
  alias: 'j',
  type: 'number',
  requiresArg: true,
  describe: 'Submissions to grade at once',
  coerce: atLeast('--jobs', 1),
} as const;
const text = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
const needed = (describe: string) => ({ ...text(describe), demandOption: true }) as const;
const list = (describe: string) => ({ ...text(describe), array: true, nargs: 1 }) as const;
const flag = (describe: string) => ({ type: 'boolean', describe }) as const;
const earlier = list("An earlier term's export, to compare the submissions with");

/** Runs the command that the arguments name, and returns its exit status. Each command's code is loaded on demand. */
export async function parse(args: string[]): Promise<number> {
  let command = async (): Promise<number> => 0;
  const runs =
    <Options>(load: () => Promise<(options: Options) => Promise<number>>) =>
    (options: Options): void => {
      command = async () => (await load())(options);
    };
  // After --, even a word that looks like an option or a command is a path, or an argument for the program.
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const paths = args
    .slice(end + 1)
    .map((word) => (args[0] === 'record' ? `--arg=${word}` : isAbsolute(word) ? word : `./${word}`));
  await yargs([...args.slice(0, end), ...paths])
    .scriptName('grade')
    .locale('en')
    .command(
      '$0 [path]',
      'Grade a file, folder or archive',
      (options) =>
        options
          .positional('path', { type: 'string', describe: 'The submission. The default is this folder' })
          .options({
            assignment,
            format: {
              choices: ['text', 'json', 'junit', 'gradescope'] as const,
              default: 'text' as const,
              describe: 'How to print the result',
            },
            check: text('Run one check or group, and show it in full'),
            input: flag('With --check, print only the lines that it types'),
            watch: flag('Grade again whenever a file is saved'),
            plain: flag("Use the language's own commands, which is slower"),
            sandbox,
          })
          .example('$0 Lab.java -a lab', 'Grade one file')
          .example('$0 --check program.quit', 'Rerun one check')
          .example('$0 class export.zip -a lab --out graded', 'Grade a class')
          .example('$0 class --help', "See one command's options"),
      runs(async () => (await import('./grade.ts')).grade),
    )
    .command(
      'class <export>',
      'Grade an LMS zip or a folder of submissions',
      (options) =>
        options
          .positional('export', {
            type: 'string',
            demandOption: true,
            describe: 'From Canvas, Moodle, Blackboard or Brightspace, or a plain folder',
          })
          .options({
            assignment,
            out: needed('The folder for the results. It remembers the assignment, --earlier and the next five options'),
            gradebook: text("The LMS's gradebook sheet, to fill in. --no-gradebook drops it"),
            column: text("The gradebook's column, where it is not plain"),
            scale: flag("Scale the marks to the gradebook column's points"),
            policy: text('The due time, the late penalty and extensions. --no-policy drops it'),
            roster: text('Who is in each group, or behind each username. --no-roster drops it'),
            marks: list('A marks file saved from the review queue'),
            'show-hidden': flag('Put the details of hidden checks in the feedback, after the deadline'),
            earlier,
            jobs,
            sandbox,
          })
          .example('$0 class export.zip -a lab --out graded --gradebook sheet.csv', '')
          .example('$0 class export.zip --out graded', 'Grade it again, with the same options'),
      runs(async () => (await import('./class.ts')).gradeClassCommand),
    )
    .command(
      'review <dir>',
      'Mark a graded class in the browser',
      (options) =>
        options
          .positional('dir', { type: 'string', demandOption: true, describe: 'The --out folder of `grade class`' })
          .options({
            port: {
              type: 'number',
              requiresArg: true,
              describe: 'The default is the one that this folder had last, or any free one',
              coerce: portNumber,
            },
            host: { ...text('The address to listen on. In a container, 0.0.0.0'), default: '127.0.0.1' },
            'new-token': flag('Shut out everyone who has the old address'),
            open: { ...flag('Open the browser. --no-open only prints the address'), default: true },
            sandbox,
          })
          .example('$0 review graded', ''),
      runs(async () => (await import('./review.ts')).review),
    )
    .command(
      'similar <export>',
      'List the submissions that are most alike',
      (options) =>
        options
          .positional('export', { type: 'string', demandOption: true, describe: 'As for `grade class`' })
          .options({
            assignment: { ...assignment, demandOption: true },
            earlier,
            format: {
              choices: ['text', 'json', 'html'] as const,
              default: 'text' as const,
              describe: 'html shows the pairs side by side',
            },
          })
          .example('$0 similar export.zip -a lab --earlier last-year.zip', ''),
      runs(async () => (await import('./similar.ts')).similar),
    )
    .command(
      'explore',
      'Find the inputs for an assignment from its solution',
      (options) =>
        options
          .options({
            assignment,
            accept: flag('Add the inputs as checks'),
            points: {
              type: 'number',
              requiresArg: true,
              describe:
                'What the new checks are worth in all. The default is 100 for the first ones, or else 1 for each input',
              coerce: atLeast('--points', 0),
            },
            doubtful: flag('Also keep inputs that the handout may not allow'),
            class: text("A graded folder. Finds inputs on which its students' programs differ from the solution"),
            format: { choices: ['text', 'json'] as const, default: 'text' as const, describe: 'json needs --class' },
            jobs: { ...jobs, describe: 'Programs to run at once' },
            sandbox,
          })
          .example('$0 explore --accept', 'Make the checks')
          .example('$0 explore --class graded', 'Find the bugs that they missed'),
      runs(async () => (await import('./explore.ts')).explore),
    )
    .command(
      'record',
      'Show how the goldens would change, or capture a new one',
      (options) =>
        options
          .options({
            assignment,
            accept: flag('Write the changes'),
            answers: {
              ...text("Copy a marks file's answers to questions into the assignment"),
              conflicts: ['new', 'accept'],
            },
            new: text('Play the reference, and keep the run as a check with this id'),
            points: {
              type: 'number',
              requiresArg: true,
              describe: 'With --new, its points. The default is 10',
              coerce: atLeast('--points', 0),
            },
            plant: list("With --new, a file to put in the program's folder first"),
            restart: {
              type: 'count',
              describe:
                'With --new, start the program again when it ends, with its files kept. Give it once for each time',
            },
            arg: list('With --new, an argument for the program. Words after -- are arguments too'),
            entry: text('With --new, which of several programs to play'),
            hidden: flag('With --new, keep the check from students'),
          })
          .example('$0 record --accept', 'Bring the goldens up to date')
          .example('$0 record --new program.empty --plant data.txt', 'Capture a golden'),
      runs(async () => (await import('./record.ts')).record),
    )
    .command(
      'verify',
      'Test an assignment against known right and wrong programs',
      (options) =>
        options
          .options({
            assignment,
            mutants: {
              type: 'number',
              default: 60,
              describe: 'The most small faults to try in the solution',
              coerce: atLeast('--mutants', 0),
            },
            solution: text('The solution to make them in'),
            jobs,
          })
          .example('$0 verify -a lab --mutants 500', ''),
      runs(async () => (await import('./verify.ts')).verify),
    )
    .command(
      'play [path]',
      "Play a student's program, or the reference",
      (options) =>
        options
          .positional('path', { type: 'string', describe: 'A submission. Without one, the reference is played' })
          .options({
            assignment,
            seed: { ...text('Passed to the reference as its argument'), conflicts: 'path' },
            entry: { ...text("Which of a submission's several programs to play"), implies: 'path' },
            sandbox,
          })
          .example('$0 play -a lab', 'The reference')
          .example('$0 play work.zip -a lab', 'A submission, in the sandbox'),
      runs(async () => (await import('./play.ts')).play),
    )
    .command(
      'init <dir>',
      'Start an assignment',
      (options) =>
        options
          .positional('dir', { type: 'string', demandOption: true, describe: 'A new or empty folder' })
          .options({
            from: text('Your own solution, a project with its tests, or a Gradescope autograder'),
            solution: { ...text('Your solution, where it is not in that project'), implies: 'from' },
            language: {
              choices: EXAMPLE_LANGUAGES,
              describe: `The default is that of your files, or ${EXAMPLE_LANGUAGES[0]}`,
            },
          })
          .example('$0 init lab --from Lab.java', ''),
      runs(async () => (await import('./init.ts')).init),
    )
    .command(
      'kit',
      'Pack an assignment for students',
      (options) =>
        options.options({ assignment, out: needed('The folder to make') }).example('$0 kit -a lab --out lab-kit', ''),
      runs(async () => (await import('./pack.ts')).kit),
    )
    .command(
      'gradescope',
      'Pack an assignment for Gradescope',
      (options) =>
        options
          .options({ assignment, out: needed('The zip to make') })
          .example('$0 gradescope -a lab --out autograder.zip', ''),
      runs(async () => (await import('./pack.ts')).gradescope),
    )
    .command(
      'doctor',
      'Say what this machine has, and how to get what it lacks',
      (options) => options.options({ assignment }).example('$0 doctor -a lab', 'Only what one assignment needs'),
      runs(async () => (await import('./doctor.ts')).doctor),
    )
    .middleware(keepLastValues, true)
    .strict()
    .version(buildInfo().version)
    .alias('h', 'help')
    .wrap(Math.min(110, process.stdout.columns || 110))
    .exitProcess(false)
    .fail((message: string | null, error: Error) => {
      const [first = ''] = args;
      const isCommand = COMMANDS.includes(first);
      const guess = isCommand || first.startsWith('-') ? '' : didYouMean(first, COMMANDS);
      const complaint = guess ? `There is no command "${first}".${guess}` : inPlainWords(message ?? error.message);
      throw new GradewrightError(`${complaint}\nSee \`grade ${isCommand ? `${first} ` : ''}--help\`.`);
    })
    .parseAsync();
  return command();
}

function inPlainWords(complaint: string): string {
  const [, option, needed] = /^Implications failed:\s+(\S+) -> (\S+)/.exec(complaint) ?? [];
  return option ? `--${option} needs ${needed === 'path' ? 'a submission' : `--${needed}`}.` : complaint;
}

/** An option that is given twice takes its last value, unless it is a list. */
function keepLastValues(options: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(options)) {
    if (Array.isArray(value) && !['_', 'marks', 'earlier', 'plant', 'arg'].includes(name)) options[name] = value.at(-1);
  }
}

function atLeast(option: string, lowest: number): (value: number) => number {
  return (value) => {
    if (value >= lowest && (lowest === 0 || Number.isInteger(value))) return value;
    throw new Error(`${option} takes a number, ${lowest} or more.`);
  };
}

function portNumber(value: number): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 16) return value;
  throw new Error('--port takes a whole number up to 65535.');
}
