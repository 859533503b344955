import { loadAssignment } from '../assignment/load.ts';
import { loneSimilarPage } from '../report/html/similar-page.ts';
import { similarityJson, similarityLines } from '../report/similarity.ts';
import { commandLine, say } from './terminal.ts';
import { Terms } from './terms.ts';

interface Options {
  export: string;
  assignment: string;
  earlier?: string[];
  format: 'text' | 'json' | 'html';
}

export async function similar(options: Options): Promise<number> {
  const assignment = loadAssignment(options.assignment);
  const terms = await Terms.open(options.export, options.earlier);
  const found = await terms.compare(assignment).finally(() => terms.close());
  if (options.format === 'json') process.stdout.write(similarityJson(found));
  else if (options.format === 'html') process.stdout.write(loneSimilarPage(assignment.title, found));
  else {
    const earlier = (options.earlier ?? []).flatMap((path) => ['--earlier', path]);
    const command = commandLine(['similar', options.export, '-a', options.assignment, ...earlier, '--format', 'html']);
    const what = found.flagged.length > 0 ? 'the pairs' : 'the closest pairs anyway,';
    const hasPairs = found.flagged.length + found.unflagged.length > 0;
    say(
      ...similarityLines(found),
      ...(hasPairs ? ['', `To see ${what} side by side:`, `  ${command} > similar.html`] : []),
    );
  }
  return 0;
}
