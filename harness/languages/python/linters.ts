import { findingsBy, type Linter } from '../linter.ts';

const findingsIn = findingsBy(/^(?<file>.+?\.py):(?<line>\d+):\d+: (?<message>.*)$/gm, (_, status) => status < 2);
const silencer = /\bno(qa|pep8)\b|\bruff: *disable/gi;

export const PYTHON_LINTERS: Linter[] = [
  {
    name: 'ruff',
    install: '`pipx install ruff`',
    silencer,
    argumentsFor: (files, config) => [
      ...['check', '--no-cache', '--no-fix', '--output-format', 'concise'],
      ...(config ? ['--config', config] : ['--isolated']),
      ...files,
    ],
    findingsIn,
  },
  {
    name: 'pycodestyle',
    install: '`sudo apt install pycodestyle`',
    aptPackage: 'pycodestyle',
    silencer,
    argumentsFor: (files, config) => ['--format=default', ...(config ? [`--config=${config}`] : []), ...files],
    findingsIn,
  },
];
