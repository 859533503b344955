import type { Lms } from '../core/submission.ts';
import { isSameTitle, plainWordsOf, squashed } from './names.ts';

/** What is left of a group's name in each export. Groups that are left with the same name cannot be told apart. */
const SPELLINGS: Partial<Record<Lms, (name: string) => string>> = {
  canvas: (name) => plainWordsOf(name).join(''),
  moodle: (name) => tidyName(name.replace(/&(amp;)?|amp;|[<>"`|':\\/]/g, '').replaceAll('_', ' ')),
};

/** Without the differences that nobody can see. */
export function tidyName(name: string): string {
  return name.normalize().replace(/\s+/g, ' ').trim();
}

/** For each submission's name, the groups that it may be named for. More than one means that nobody can tell. */
export function groupsNamed(names: string[], groups: string[], lms: Lms): string[][] {
  const spell = SPELLINGS[lms] ?? tidyName;
  const known = [...new Set(groups)].map((group) => ({ group, spelled: spell(group), key: squashed(group) }));
  const exact = names.map(spell).map((name) => known.filter(({ spelled }) => spelled !== '' && spelled === name));
  const taken = new Set(exact.flat());
  return names.map((name, at) => {
    const key = squashed(name);
    const alike = known.filter((each) => key !== '' && each.key === key && isSameTitle(name, each.group));
    // A group that has a submission under its very name is not also the group of one that only looks like it.
    const found = exact[at]?.length ? exact[at] : alike.length > 1 ? alike : alike.filter((each) => !taken.has(each));
    return found.map(({ group }) => group);
  });
}
