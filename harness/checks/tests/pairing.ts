/**
 * Says which of a submission's tests is which of the reference's. A name may be made from the student's own values, as
 * pytest's `test_wait[Light.RED]` is, so it alone cannot tell.
 */
import * as z from 'zod';
import { declaredSchema } from '../../session/declared.ts';
import type { TestListing } from '../../session/session.ts';

export const listedSchema = z.strictObject({
  file: z.string(),
  name: z.string(),
  family: z.string().optional(),
  declared: declaredSchema.optional(),
  unproven: z.boolean().optional(),
  skipped: z.boolean().optional(),
});

/**
 * One test, as the reference ran it. Tests of one `family` come from one function or line of the test file. With
 * `unproven`, the reference did not pass it. One that is `skipped` does not count, and only holds its place.
 */
export type ListedTest = z.infer<typeof listedSchema>;

/** A submission's tests by place, in the order in which they are declared. */
export type TestRoll = Map<string, TestListing>;

export interface TestPairing {
  placeOf: Map<ListedTest, string>;
  /** The places of all the submission's tests in this one's family, but for those that the reference skips. */
  kinOf(test: ListedTest): string[];
  /** The places of tests that the reference does not have, in a family that it has. */
  extras: string[];
}

/** Tests of one name go together. Within a family, the rest go together in their order. */
export function pair(list: ListedTest[], roll: TestRoll): TestPairing {
  const free = new Map(roll);
  const placeOf = new Map<ListedTest, string>();
  // A list that an earlier release stored has no families. There the name, without its parameters, stands for one.
  const stemOf = (name: string): string => name.replace(/\[.*/s, '');
  const isKin = (test: ListedTest, place: string): boolean => {
    const { title = '', family } = roll.get(place) ?? {};
    return test.family === undefined ? stemOf(test.name) === stemOf(title) : test.family === family;
  };
  const isNamesake = (test: ListedTest, place: string): boolean => test.name === roll.get(place)?.title;
  for (const fits of [isNamesake, isKin]) {
    for (const test of list.filter((each) => !placeOf.has(each))) {
      const place = [...free.keys()].find((each) => fits(test, each));
      if (place === undefined) continue;
      placeOf.set(test, place);
      free.delete(place);
    }
  }
  const skipped = new Set(list.flatMap((test) => (test.skipped ? [placeOf.get(test)] : [])));
  return {
    placeOf,
    kinOf: (test) => [...roll.keys()].filter((place) => isKin(test, place) && !skipped.has(place)),
    extras: [...free.keys()].filter((place) => list.some((test) => !test.skipped && isKin(test, place))),
  };
}
