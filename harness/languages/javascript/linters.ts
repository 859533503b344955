import type { Linter } from '../linter.ts';

interface FileReport {
  filePath: string;
  messages: { line?: number; message: string; ruleId: string | null; fatal?: boolean }[];
}

export const SCRIPT_LINTERS: Linter[] = [
  {
    name: 'eslint',
    install: '`npm install --global eslint`',
    needsConfig: true,
    silencer: /eslint-disable/g,
    argumentsFor: (files, config = '') => ['--no-inline-config', '--config', config, '--format', 'json', ...files],
    findingsIn: (output, status) => {
      const json = status < 2 ? /^\[\{.*\]$/m.exec(output)?.[0] : undefined;
      const reports: FileReport[] = JSON.parse(json ?? '[]');
      const findings = reports.flatMap(({ filePath, messages }) =>
        messages.map(({ line = 1, message, ruleId }) => ({
          file: filePath,
          line,
          message: `${message} (${ruleId})`,
          ruleId,
        })),
      );
      // With no rule, it could not parse the file, or the settings do not cover it.
      return json && findings.every(({ ruleId }) => ruleId) ? findings : undefined;
    },
  },
];
