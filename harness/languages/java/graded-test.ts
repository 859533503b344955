/** Declares `@GradedTest` for tests that import it from a library which is not there. */
import type { SubmittedFile } from '../../core/submission.ts';
import type { JavaSource } from './compiler.ts';

const IMPORT = /\bimport\s+(?:([\w.]+)\.GradedTest|([\w.]+\.(?:grader|gradedtest))\.\*)\s*;/;

/** Gradescope's own sample says `max_score`, and JGrade says `points`. */
const DECLARATIONS: Record<string, string> = {
  GradedTest: `@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
    public @interface GradedTest {
      double max_score() default Double.NaN;
      double points() default Double.NaN;
      String name() default "";
      String number() default "";
      String visibility() default "visible";
    }`,
  GradedTestResult: `public interface GradedTestResult {
    String VISIBLE = "visible", HIDDEN = "hidden", AFTER_DUE_DATE = "after_due_date", AFTER_PUBLISHED = "after_published";
  }`,
};

export function gradedTestStandIns(sources: JavaSource[], provided: SubmittedFile[]): JavaSource[] {
  const user = sources.find(({ text }) => text.includes('@GradedTest') && IMPORT.test(text));
  const isInJar = provided.some(({ bytes }) => user && Buffer.from(bytes).includes('/GradedTest.class'));
  if (!user || isInJar || sources.some(({ name }) => name === 'GradedTest.java')) return [];
  const home = IMPORT.exec(user.text)?.slice(1).join('');
  return Object.entries(DECLARATIONS).map(([type, text]) => ({
    name: `${type}.java`,
    path: `${type}.java`,
    text: `package ${home}; ${text}`,
    isProvided: true,
  }));
}
