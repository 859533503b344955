import { basename, resolve } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import { readStarter } from '../assignment/starter.ts';
import { GradewrightError } from '../core/errors.ts';
import { type ClassEntry, type ClassExport, openExport } from '../lms/open-export.ts';
import { type Author, compareClass, type Likenesses } from '../similarity/compare.ts';

/** A class's export, and those of the earlier terms that it is compared with. */
export class Terms {
  readonly current: ClassExport;
  readonly #earlier = new Map<string, ClassExport>();

  private constructor(current: ClassExport) {
    this.current = current;
  }

  static async open(path: string, earlier: string[] = []): Promise<Terms> {
    const paths = [path, ...earlier];
    const twice = paths.find((each, at) => paths.findIndex((other) => resolve(other) === resolve(each)) < at);
    if (twice) throw new GradewrightError(`${twice} is named twice. Every submission in it would match itself.`);
    const terms = new Terms(await openExport(path));
    try {
      for (const each of earlier) {
        const name = basename(resolve(each));
        terms.#earlier.set(terms.#earlier.has(name) ? each : name, await openExport(each));
      }
    } catch (error) {
      terms.close();
      throw error;
    }
    return terms;
  }

  async compare(
    assignment: Assignment,
    nameOf: (entry: ClassEntry) => string = ({ student }) => student.name,
  ): Promise<Likenesses> {
    const now = this.current.entries.map(
      (entry): Author => ({ id: entry.student.id, name: nameOf(entry), load: entry.load }),
    );
    const before = [...this.#earlier].flatMap(([term, { entries }]) =>
      entries.map(({ student: { id, name }, load }) => ({
        id: `${term}/${id}`,
        name: `${name} (in ${term})`,
        isEarlier: true,
        load,
      })),
    );
    const counts = new Map<string, number>();
    for (const { name } of now) counts.set(name, (counts.get(name) ?? 0) + 1);
    const told = now.map((each) =>
      counts.get(each.name) === 1 ? each : { ...each, name: `${each.name} (${each.id})` },
    );
    const { languages, spec } = assignment;
    return compareClass([...told, ...before], {
      languages,
      provided: spec.provided,
      starter: (await readStarter(assignment)) ?? [],
    });
  }

  close(): void {
    for (const each of [this.current, ...this.#earlier.values()]) each.close();
  }
}
