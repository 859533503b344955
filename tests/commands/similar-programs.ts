/** Programs written for the tests of similarity. */

/** A short task has few answers. Each of these is one of the usual ones. */
export function usualAnswer(variant: number, format = '%d'): string {
  const test = ['<', '<=', '<', '<'][variant % 4];
  const declaration = ['int a, b, c, low;', 'int a, b, c;\nint low;', 'int a, b, c, low = 0;'][variant % 3];
  return `#include <stdio.h>
int main() {
${declaration}
printf("Three numbers: ");
scanf("${format} ${format} ${format}", &a, &b, &c);
low = a;
if (b ${test} low) low = b;
if (c ${test} low) low = c;
printf("${format} is lowest\\n", low);
return 0;
} // by student ${variant}
`;
}

/** An answer to the same task that is full of its author's own choices. */
export const UNUSUAL_ANSWER: string = `#include <stdio.h>
int main() {
  long heap[3] = {0, 0, 0};
  unsigned left = sizeof heap / sizeof *heap;
  fputs("Three numbers: ", stdout);
  while (left --> 0)
    if (scanf("%ld", heap + left) != 1) return 77;
  for (int turn = 2; turn; turn -= 1)
    heap[0] ^= (heap[0] ^ heap[turn]) & -(heap[turn] < heap[0]);
  printf("<b>%ld</b> is lowset\\n",
         *heap);
  return 0;
}
`;

export function renamed(source: string): string {
  return source.replace(/\b(heap|left|turn|low)\b/g, 'my_$1').replace(/^ +/gm, '\t');
}

export function edited(source: string): string {
  return renamed(source).replace('return 0;', 'int done = 1;\nreturn !done;');
}

export function usualAnswers(count: number): string[] {
  return Array.from({ length: count }, (_, variant) => usualAnswer(variant));
}
