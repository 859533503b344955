import type { Symptom } from '../program.ts';

export function javaScriptHint(symptom: Symptom, sourceText: string, instructorCode: string): string | undefined {
  const uncallable =
    symptom.kind === 'crash' &&
    /^\(?(?:0 ?, )?(?:[\w$]+\.)?([\w$]+)\)? is not a (function|constructor)$/.exec(symptom.message)?.[1];
  if (
    uncallable &&
    /\b(import|require)\b/.test(instructorCode) &&
    instructorCode.match(/\w+(?=\()/g)?.includes(uncallable) &&
    !sourceText.includes(`.${uncallable}(`)
  )
    return `The tests can use ${uncallable} only if your file defines it under that name, and exports it.`;
  if (symptom.kind === 'never ends' && sourceText.includes('createInterface'))
    return 'A readline interface is still open, so Node goes on waiting. Call its close() after the last question.';
  if (symptom.kind === 'newline after prompt')
    return 'The cursor should stay on the line of the prompt. console.log ends the line, and process.stdout.write does not.';
  return symptom.kind === 'crash' && /call stack size/.test(symptom.message)
    ? 'A function called itself too many times. Check that every call gets closer to a case that returns.'
    : undefined;
}
