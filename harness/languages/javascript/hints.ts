import type { Symptom } from '../program.ts';

export function javaScriptHint(symptom: Symptom): string | undefined {
  if (symptom.kind === 'newline after prompt')
    return 'The cursor should stay on the line of the prompt. console.log ends the line, and process.stdout.write does not.';
  return symptom.kind === 'crash' && /call stack size/.test(symptom.message)
    ? 'A function keeps calling itself and never returns.'
    : undefined;
}
