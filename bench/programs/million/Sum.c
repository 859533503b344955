#include <stdio.h>

int main(void) {
    long long total = 0;
    for (int number; scanf("%d", &number) == 1;) total += number;
    printf("%lld\n", total);
    return 0;
}
