import * as z from 'zod';
import { didYouMean } from '../../core/suggest.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { byWording } from '../../wording/comparers.ts';
import { parseConversation } from '../conversation.ts';
import { partialCreditSchema } from '../fields.ts';
import { withPartialCredit } from '../group.ts';
import { comparisonFor, defineKind } from '../kind.ts';
import type { Subject } from '../subject.ts';
import { trapsIn } from '../traps.ts';
import { callMethod, firstRunOf } from './call.ts';
import type { Call } from './calls.ts';
import { callProblems, callSchema, typeProblems } from './calls.ts';
import { swappedParameters } from './swapped.ts';

export const methodKind = defineKind({
  name: 'method',
  fields: {
    method: z.string().describe('The method to call, from `methods`.'),
    calls: z.array(callSchema).min(1),
    usesScanner: z.boolean().optional().describe('The method must read from the Scanner that it is given.'),
    partialCredit: partialCreditSchema,
  },
  judges: 'behaviour',
  runs: 'calls',
  suits: ({ spelling }) => spelling !== undefined,
  problems: ({ method: name, calls, usesScanner = false, ...check }, { spec: { methods }, ...context }) => {
    if (comparisonFor(check, context).wording === 'free' && calls.some(({ console }) => console !== undefined))
      return [
        [
          ['calls'],
          'a `console` is compared word for word. Give this check `compare: { wording: exact }`, or use examples.',
        ],
      ];
    const method = methods.find((each) => each.name === name);
    if (method) return [...typeProblems(method, context.languages), ...callProblems(method, calls, usesScanner)];
    const known = methods.map((each) => each.name);
    return [[['method'], `"${name}" is not listed under methods.${didYouMean(name, known)}`]];
  },
  warnings: ({ id, calls }) =>
    calls.flatMap((call) => trapsIn(parseConversation(call.console ?? ''))).map((trap) => `${id} ${trap}`),
  load: ({ method, calls, usesScanner, partialCredit, ...check }, context) => {
    const allCalls = context
      .siblings<{ method: string; calls: Call[] }>('method')
      .flatMap((other) => (other.method === method ? other.calls : []));
    const judgeBy = async (subject: Subject, comparison: Comparison): Promise<Verdict> => {
      const failures: Verdict[] = [];
      for (const call of calls) {
        const called = await callMethod(subject, method, call, { usesScanner, comparison });
        if (!called.failure) continue;
        const swap =
          called.isWrongValue &&
          (await subject.once(`swap ${method}`, () => swappedParameters(subject, method, allCalls)));
        const failure = swap
          ? { ...called.failure, message: swap, hint: 'Copy its first line from the assignment.' }
          : called.failure;
        if (!partialCredit) return failure;
        failures.push(failure);
      }
      return withPartialCredit(failures, calls.length, 'call');
    };
    const comparison = comparisonFor(check, context);
    // The words are what such a check is about, so only their spacing can be a near miss.
    const judge = (subject: Subject): Promise<Verdict> =>
      byWording(
        comparison,
        () => judgeBy(subject, comparison),
        () =>
          judgeBy(subject, {
            ...comparison,
            trailingSpaces: 'ignore',
            blankLines: 'ignore',
            spacing: comparison.spacing === 'ignore' ? 'ignore' : 'collapse',
          }),
      );
    return [{ isCall: true, foreseenRuns: (subject) => calls.map((call) => firstRunOf(subject, method, call)), judge }];
  },
});
