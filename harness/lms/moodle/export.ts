import type { Item } from '../../intake/item.ts';
import type { Claim } from '../claim.ts';

// The first match counts, so that a file's own name cannot pose as another participant.
const ENTRY = /^(?<name>.*?)_(?<id>\d+)_assignsubmission_(?<plugin>[a-z0-9]+)(?:_(?<fileName>.+)?)?$/s;
/** The students who are in no team share a submission, and its folder has no id. */
const NO_TEAM = /^(?<name>[^_]+)__?assignsubmission_(?<plugin>[a-z0-9]+)(?:_(?<fileName>.+)?)?$/s;

export function moodleClaims(items: Item[]): Claim[] {
  return items.flatMap((item): Claim[] => {
    const parts = (ENTRY.exec(item.name) ?? NO_TEAM.exec(item.name))?.groups;
    const id = parts?.id ?? parts?.name;
    if (!parts || !id) return [];
    const role = parts.plugin === 'file' ? 'work' : 'text';
    return [{ item, id, name: parts.name || id, role, fileName: parts.fileName }];
  });
}
