#include <stdio.h>

int main(void) {
    int count = 0;
    double sum = 0;
    printf("How many scores? ");
    scanf("%d", &count);
    for (int number = 1; number <= count; number++) {
        int score = 0;
        printf("Score %d: ", number);
        scanf("%d", &score);
        sum += score;
    }
    printf("The average is %.1f.\n", sum / count);
    return 0;
}
