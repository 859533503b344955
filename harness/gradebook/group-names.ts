import type { Lms } from '../lms/adapter.ts';
import { isSameTitle, squashed, tidyName } from '../sheets/names.ts';

/** For each submission's name, the groups that it may be named for. More than one means that nobody can tell. */
export function groupsNamed(names: string[], groups: string[], lms: Lms): string[][] {
  const spell = lms.export.groupName ?? tidyName;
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
