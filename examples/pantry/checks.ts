import type { Scenario } from 'gradewright';

/** What one run adds is listed by the next. */
export async function remembers(t: Scenario): Promise<void> {
  const first = await t.start();
  for (const line of ['add', 'lentils', '37', 'quit']) await first.type(line);
  const second = await first.restart();
  const shown = await second.type('list');
  if (!shown.includes('lentils') || !t.numbersIn(shown).includes(37)) {
    second.fail('The first run added 37 lentils, and the second run does not list them.', {
      hint: 'Read pantry.txt before you ask for the first command.',
    });
  }
}
