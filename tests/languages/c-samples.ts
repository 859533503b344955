/** Programs that compilers differ on. Each is for a lab that asks for a number and prints twice as much. */
import { graderFor, labOf, transcriptLab } from '../support/grading.ts';

const ASK = 'int n; printf("Number? "); scanf("%d", &n);';
export const ANSWER = 'printf("%d\\n", 2 * n);';

/** A run that draws a number is not repeated without the companion, so a fault in that cannot hide. */
export const DRAW = 'extern int rand(void); rand();';

/** `head` is on line 2 and `body` on line 5. */
export const program = (body, head = '') => `#include <stdio.h>\n${head}\nint main(void) {\n  ${ASK}\n  ${body}\n}\n`;

const flagsOf = (flags) => (flags ? `compilerFlags: [${flags}]` : '');

export async function gradeTwice(runner, language, source, flags = '') {
  const grade = await graderFor(transcriptLab(language, 'Number? «4»\n8\n', flagsOf(flags)), runner);
  const result = await grade({ [`lab.${language}`]: source });
  return { ...result.checks[0], problem: result.problem };
}

export async function gradeExample(runner, language, source, steps) {
  const lab = labOf(language, 'checks: [{ id: a, points: 1, examples: a.examples }]', {
    'a.examples': `format: 1\n---\n${steps}\n`,
  });
  return (await (await graderFor(lab, runner))({ [`lab.${language}`]: source })).checks[0];
}

/** All that gcc 12 takes with a warning at most, and that gcc 15 or clang refuses. */
export const OLD_C = `#include <stdio.h>
typedef enum { false, true } bool;
void show();
static count;
int nullptr, constexpr;
int add(a, b) int a, b; { return a + b; }
int nothing(void) { return; }
void something(void) { return 1; }
void apply(void (*action)(char *)) {}
main() {
  char line[20];
  long wide = 0;
  int *narrow = &wide, number = NULL;
  char *address = 1;
  bool isRead;
  ask('?');
  isRead = gets(line) != 0;
  apply(add);
  if (isRead) show(add(atoi(line), later(atoi(line))));
  exit(0);
}
void show(int n) { printf("%d\\n", n); }
int later(int n) { return n; }
void ask(char mark) { printf("Number%c ", mark); }
`;

export const NEW_C = program(
  'bool isRead = true; int *none = nullptr; constexpr int two = 2; if (isRead && !none) printf("%d\\n", two * n);',
  'static_assert(sizeof(int) > 1);',
);

export const OLD_CPP = `#include <iostream>
using namespace std;
int show(int n) { cout << n << endl; }
main() {
  register int two = 2;
  uint8_t small = 0;
  int n;
  cout << "Number? ";
  cin >> n;
  int all[n];
  double wide = n;
  int narrow[] = {wide};
  all[0] = two * narrow[0] + small;
  show(all[0]);
}
`;

/** Names of the C library's that the companion defines or calls. It draws, as with `DRAW`. */
export const OWN_NAMES = `int printf(const char *, ...), scanf(const char *, ...), rand(void);
int time, sleep, send, syscall, index, getpid, getenv, on_exit, setvbuf, fflush, snprintf, fcntl, free, gw_end;
int random(int n) { return rand() % n; }
int read(void) { int n; printf("Number? "); scanf("%d", &n); return n; }
void write(int n) { printf("%d\\n", n); }
int open(int n) { return 2 * n; }
int abs(int n) { return n; }
double y1 = 1.5;
#define div(a, b) ((a) / (b))
#define size 3
typedef enum { false, true } bool;
bool isfinite(int n) { return n < 100; }
int main(void) { write(open(read()) + random(1) + time); return 0; }
`;
export const OWN_NAMES_STEPS =
  '>>> random(1) + index\n0\n>>> abs(-3)\n-3\n>>> y1\n1.5\n>>> isfinite(200)\n0\n>>> strlen("four") + size\n7\n>>> write(5);\n| 5';
