import { findingsBy, type Linter } from '../linter.ts';

const findingsIn = findingsBy(
  /^(?<file>.+?\.py):(?<line>\d+):\d+: (?<message>(?<fatal>invalid-syntax|SyntaxError|E9\d\d\b)?.*)$/gm,
  (_, status) => status < 2,
);

export const PYTHON_LINTERS: Linter[] = [
  {
    name: 'ruff',
    install: '`pipx install ruff`',
    // `--ignore-noqa` leaves other orders to it, and to its import sorter, in force.
    silencer: /\b(ruff|isort)(?=[ \t]*:)(?<=#.*)|\bnoqa\b/gi,
    argumentsFor: (files, config) => [
      ...['check', '--no-cache', '--no-fix', '--ignore-noqa', '--output-format', 'concise'],
      // These two judge a file's permissions, which an upload does not keep.
      ...['--ignore', 'EXE001,EXE002'],
      ...(config ? ['--config', config] : ['--isolated']),
      ...files,
    ],
    // The star offers `ruff --fix`, in a footnote that the student does not see.
    findingsIn: (output, status) => findingsIn(output.replaceAll(' [*] ', ' '), status),
  },
  {
    name: 'pycodestyle',
    install: '`sudo apt install pycodestyle`',
    aptPackage: 'pycodestyle',
    silencer: /\bno(qa|pep8)\b/gi,
    argumentsFor: (files, config) => ['--format=default', ...(config ? [`--config=${config}`] : []), ...files],
    findingsIn,
  },
];
