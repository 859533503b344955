/* Written for the benchmark. */
#include <stdio.h>

double average(const int *scores, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) total += scores[i];
    return (double) total / count;
}

int highest(const int *scores, int count) {
    int best = scores[0];
    for (int i = 0; i < count; i++) {
        int score = scores[i];
        if (score > best) best = score;
    }
    return best;
}

int main(void) {
    int count, scores[100];
    printf("How many scores? ");
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        printf("Score %d: ", i + 1);
        if (scanf("%d", &scores[i]) != 1) return 1;
    }
    printf("The average is %.1f.\n", average(scores, count));
    printf("The highest is %d.\n", highest(scores, count));
    return 0;
}
