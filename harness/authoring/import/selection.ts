/** Reads out of a command line which of a file's tests it runs. */
import { languageOfFile } from '../../languages/registry.ts';

const OPTION =
  /^(-Dtest|--tests|-k|-t|-g|--grep|--testNamePattern|--test-name-pattern|--gtest_filter|-tc|--test-case)(?:=(.*))?$/s;

export function commandWords(command: string): string[] {
  return [...command.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g)].map(([word]) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
}

/** Patterns for a check's `only`. There are none where it runs all of the file, whose name is `stem`. */
export function selectionIn(command: string, stem: string, text: string): string[] {
  const words = commandWords(command);
  const within = (dotted: string): string[] => `.${dotted}`.split(`.${stem}.`).slice(1).slice(-1);
  return words.flatMap((word, at): string[] => {
    const [, option, value = words[at + 1] ?? ''] = OPTION.exec(word) ?? [];
    if (option === '-Dtest')
      return value
        .split(',')
        .flatMap((each) => (each.includes(`${stem}#`) ? (each.split('#')[1] ?? '').split('+') : []));
    if (option === '--tests') return within(value.replace(/^\*/, ''));
    if (option === '--gtest_filter') return value.split(':');
    if (option === '-tc' || option === '--test-case') return value.split(',');
    if (option)
      return value.split(/ or |\|/).map((each) => `*${each.replace(/\.\*/g, '*')}*`.replace(/^\*\^|\$\*$/g, ''));
    if (OPTION.exec(words[at - 1] ?? '')?.[2] === undefined && OPTION.test(words[at - 1] ?? '')) return [];
    if (word.includes('::')) return word.includes(stem) ? [word.split('::').slice(1).join('.')] : [];
    if (words.includes('unittest') && !languageOfFile(word)) return within(word);
    // What follows a program of tests is a test's name, or a tag in brackets.
    if (
      !words[at - 1]?.startsWith('./') ||
      word.startsWith('-') ||
      /^\.\/(gradle|mvn)w/.test(words[at - 1] ?? '') ||
      !/\w/.test(word)
    )
      return [];
    const tagged = [...text.matchAll(/\(\s*"([^"]*)"\s*,\s*"([^"]*)"/g)].filter(([, , tags]) => tags?.includes(word));
    return word.startsWith('[') && tagged.length > 0 ? tagged.map(([, name]) => `*${name}`) : word.split(',');
  });
}
