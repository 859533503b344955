import type { Linter, LintFinding } from '../linter.ts';

interface FileReport {
  filePath: string;
  messages: { line?: number; message: string; ruleId: string | null }[];
  stats?: { times: { passes: { rules?: object }[] } };
}

export const SCRIPT_LINTERS: Linter[] = [
  {
    name: 'eslint',
    install: '`npm install --global eslint`',
    needsConfig: true,
    argumentsFor: (files, config = '') => [
      ...['--no-inline-config', '--config', config, '--format', 'json', '--stats'],
      ...files,
    ],
    findingsIn: (output, status) => {
      const json = status < 2 ? /^\[\{.*\]$/m.exec(output)?.[0] : undefined;
      return json === undefined ? undefined : (JSON.parse(json) as FileReport[]).flatMap(findingsOf);
    },
  },
];

function findingsOf({ filePath: file, messages, stats }: FileReport): LintFinding[] {
  const ranRules = stats?.times.passes.some(({ rules = {} }) => Object.keys(rules).length > 0);
  if (messages.length === 0 && !ranRules)
    return [{ file, line: 1, message: 'No rule in the settings applies to this file.', isFatal: true }];
  // With no rule, it could not parse the file, or the settings do not cover it.
  return messages.map(({ line = 1, message, ruleId }) => ({
    file,
    line,
    message: ruleId ? `${message} (${ruleId})` : message,
    isFatal: !ruleId,
  }));
}
